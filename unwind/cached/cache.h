// The rule for each address that walks have met, shared by all threads without a lock.
//
// Both words of an entry name their address, so an entry that is half written or overwritten is
// merely a miss. The table starts at two pages and is replaced by a larger, empty one as it fills.
#ifndef UNWIND_CACHED_CACHE_H
#define UNWIND_CACHED_CACHE_H

#include <stdatomic.h>

#include "unwind/cached/rule.h"
#include "unwind/module/registry.h"

struct site {
    rule_t rule;
    module_number module;
};

enum {
    CACHE_MODULE_BITS = 16,
    CACHE_MAX_PROBES = 16
};

struct cache_entry {
    _Atomic uint64_t place; // the address above the module number; zero if free
    _Atomic uint64_t rule;  // the address's low half above the rule
};

struct cache {
    struct cache_entry *entries; // the table of size n starts at entries[n]
    _Atomic size_t size;
};

extern struct cache rule_cache;

// Finds `address`, or else the entry in which it belongs.
static inline bool cache_search(uintptr_t address, size_t size, struct site *site,
                                struct cache_entry **vacancy)
{
    struct cache_entry *entry = &rule_cache.entries[size] + (address & (size - 1));
    for (unsigned probes = 1;; probes++, entry++) {
        uint64_t place = atomic_load_explicit(&entry->place, memory_order_acquire);
        uint64_t rule = atomic_load_explicit(&entry->rule, memory_order_relaxed);
        *site = (struct site){(rule_t)rule, (module_number)place};
        *vacancy = entry;
        if (__builtin_expect(
                place >> CACHE_MODULE_BITS == address && rule >> 32 == (uint32_t)address, 1))
            return place != 0;
        if (!place || probes == CACHE_MAX_PROBES)
            return false;
    }
}

static inline bool cache_get(uintptr_t address, struct site *site)
{
    struct cache_entry *vacancy;
    return cache_search(address, atomic_load_explicit(&rule_cache.size, memory_order_relaxed), site,
                        &vacancy);
}

// Decodes the tables if need be. Generated code is never cached: it may be replaced, or be a
// library that the loader has mapped and not yet announced.
struct site cache_find(uintptr_t address);

// Caches an address that is on no stack. No module may be unloaded meanwhile.
void cache_foresee(uintptr_t address);

#endif
