#include "collector/managed/allocations.h"

#include "collector/names/stacks.h"
#include "collector/store/store.h"

#include <stdlib.h>

void allocations_add(struct allocations *allocations, uint32_t class, uint32_t site, uint64_t size)
{
    uint64_t key = (uint64_t)site << 32 | class, place = map_get(&allocations->places, key);
    if (!place) {
        VECTOR_PUSH(&allocations->sites, (struct class_site){.class = class, .site = site});
        place = *map_slot(&allocations->places, key) = allocations->sites.count;
    }
    struct class_site *entry = &allocations->sites.items[place - 1];
    entry->allocated.blocks++;
    entry->allocated.bytes += size;
    if (!entry->changed)
        VECTOR_PUSH(&allocations->changed, (uint32_t)place - 1);
    entry->changed = true;
}

void allocations_store(struct allocations *allocations, const struct class_names *names,
                       uint32_t process_id)
{
    static uint64_t last_row;
    for (size_t i = 0; i < allocations->changed.count; i++) {
        struct class_site *entry = &allocations->sites.items[allocations->changed.items[i]];
        entry->row = entry->row ? entry->row : ++last_row;
        entry->changed = false;
        uint32_t stack = stacks_store(entry->site);
        STORE("INSERT OR REPLACE INTO managed_sites (rowid, process_id, class, stack_id, objects, "
              "bytes) VALUES (?, ?, ?, ?, ?, ?)",
              integer(entry->row), integer(process_id), text(class_name(names, entry->class)),
              optional(stack), integer(entry->allocated.blocks), integer(entry->allocated.bytes));
    }
    allocations->changed.count = 0;
}

void allocations_free(struct allocations *allocations)
{
    map_free(&allocations->places);
    free(allocations->sites.items);
    free(allocations->changed.items);
    *allocations = (struct allocations){0};
}
