// The rule for each address that walks have met, shared by all threads without a lock.
//
// Both words of an entry name their address, so an entry that is half written or overwritten is
// merely a miss. The table starts at two pages and is replaced by a larger, empty one as it fills.
#ifndef UNWIND_ARCH_X86_64_CACHE_H
#define UNWIND_ARCH_X86_64_CACHE_H

#include <stdatomic.h>

#include "unwind/arch/x86_64/rule.h"
#include "unwind/module/registry.h"

struct site {
    rule_t rule;
    module_number module;
};

enum {
    CACHE_ADDRESS_BITS = 48
};

struct cache_entry {
    _Atomic uint64_t place; // the module number above the address; zero if free
    _Atomic uint64_t rule;  // the address's low half above the rule
};

struct cache {
    struct cache_entry *entries; // the table of size n is entries[n] to entries[2n - 1]
    _Atomic size_t size;
    _Atomic uint64_t unloads; // how many modules have been forgotten
};

extern struct cache rule_cache;

static inline struct cache_entry *cache_entry_for(uintptr_t address, size_t size, size_t probe)
{
    return &rule_cache.entries[size | (((address ^ address >> 11) + probe) & (size - 1))];
}

static inline bool cache_entry_get(struct cache_entry *entry, uintptr_t address, struct site *site)
{
    uint64_t place = atomic_load_explicit(&entry->place, memory_order_acquire);
    uint64_t rule = atomic_load_explicit(&entry->rule, memory_order_relaxed);
    *site = (struct site){(rule_t)rule, (module_number)(place >> CACHE_ADDRESS_BITS)};
    return site->module &&
           place << (64 - CACHE_ADDRESS_BITS) >> (64 - CACHE_ADDRESS_BITS) == address &&
           rule >> 32 == (uint32_t)address;
}

// Looks further, and decodes the tables if need be. Generated code is never cached: it may be
// replaced, or be a library that the loader has mapped and not yet announced.
struct site cache_find_slowly(uintptr_t address);

static inline struct site cache_find(uintptr_t address)
{
    size_t size = atomic_load_explicit(&rule_cache.size, memory_order_relaxed);
    struct site site;
    if (__builtin_expect(cache_entry_get(cache_entry_for(address, size, 0), address, &site), 1))
        return site;
    return cache_find_slowly(address);
}

#endif
