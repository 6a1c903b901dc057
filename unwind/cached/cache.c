#include "unwind/cached/cache.h"

#include <sys/auxv.h>

#include "unwind/arch.h"
#include "unwind/cached/machine.h"
#include "unwind/root.h"

enum {
    FIRST_SIZE = 512,
    GROWTH = 4,
    LAST_SIZE = 128 << 10,
    MAX_LOAD_DIVISOR = 3,
    ENTRY_CODE_SIZE = 128, // at most
};

struct cache rule_cache;
static _Atomic size_t additions; // to the present table

size_t arch_memory_size(void)
{
    return (2 * LAST_SIZE + CACHE_MAX_PROBES) * sizeof(struct cache_entry);
}

void arch_init(void *memory)
{
    machine_init();
    rule_cache.entries = memory;
    rule_cache.size = FIRST_SIZE;
}

static void store(struct cache_entry *entry, size_t size, uintptr_t address, struct site site)
{
    if (address >> (64 - CACHE_MODULE_BITS))
        return;
    atomic_store_explicit(&entry->rule, address << 32 | site.rule, memory_order_relaxed);
    atomic_store_explicit(&entry->place, address << CACHE_MODULE_BITS | site.module,
                          memory_order_release);
    if (size < LAST_SIZE && ++additions > size / MAX_LOAD_DIVISOR &&
        atomic_compare_exchange_strong(&rule_cache.size, &size, size * GROWTH))
        additions = 0;
}

// The loader's entry code has no table, and is under every constructor. Looking for one in its
// file would cost each process an open and a mapping.
static bool is_loaders_entry_code(const struct unwind_module *module, uintptr_t address)
{
    struct frame_entry entry;
    return module->start == getauxval(AT_BASE) &&
           address - module->bias - ((const Elf64_Ehdr *)module->start)->e_entry <
               ENTRY_CODE_SIZE &&
           !registry_find_listed_entry(module, address, &entry);
}

static struct site decode(uintptr_t address)
{
    struct unwind_module *module = unwind_module_at(address);
    struct site site = {RULE_NO_TABLE, registry_number(module)};
    struct frame_entry entry;
    if (root_is_marker(address + 1))
        site.rule = RULE_MARKER;
    else if (module && is_loaders_entry_code(module, address))
        site.rule = RULE_ROOT;
    else if (module && registry_find_entry(module, address, &entry))
        site.rule = machine_rule(&entry, address);
    else if (module)
        site.rule = machine_lasting_rule(address);
    return site;
}

struct site cache_find(uintptr_t address)
{
    size_t size = rule_cache.size;
    struct cache_entry *vacancy;
    struct site site;
    if (cache_search(address, size, &site, &vacancy))
        return site;
    site = decode(address);
    if (site.module)
        store(vacancy, size, address, site);
    return site;
}

void cache_foresee(uintptr_t address)
{
    cache_find(address);
    // Walks fill a new table as they go, but these addresses are for the walks of others.
    static size_t carried_up_to = FIRST_SIZE;
    while (carried_up_to < rule_cache.size) {
        size_t size = carried_up_to;
        carried_up_to *= GROWTH;
        for (size_t i = size; i < 2 * size + CACHE_MAX_PROBES; i++)
            if (rule_cache.entries[i].place)
                cache_find(rule_cache.entries[i].place >> CACHE_MODULE_BITS);
    }
}

void arch_forget(const struct unwind_module *module)
{
    size_t size = rule_cache.size;
    for (struct cache_entry *entry = &rule_cache.entries[size];
         entry < &rule_cache.entries[2 * size + CACHE_MAX_PROBES]; entry++) {
        if ((module_number)entry->place == registry_number(module)) {
            entry->place = 0;
            entry->rule = 0;
        }
    }
}
