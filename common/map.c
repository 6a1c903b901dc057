#include "common/map.h"

#include "common/memory.h"

#include <stdlib.h>

enum {
    RETAIN_AT_ONCE = 256
};

static struct map_entry *probe(const struct map *map, uint64_t key)
{
    size_t at = map_home(map, key);
    while (map->entries[at].value && map->entries[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

static void grow(struct map *map)
{
    struct map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->entries = xcalloc(map->capacity, sizeof *map->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *probe(map, old.entries[i].key) = old.entries[i];
    free(old.entries);
}

uint64_t *map_slot(struct map *map, uint64_t key)
{
    if (3 * map->count >= 2 * map->capacity)
        grow(map);
    struct map_entry *entry = probe(map, key);
    if (!entry->value) {
        entry->key = key;
        map->count++;
    }
    return &entry->value;
}

void map_remove(struct map *map, uint64_t key)
{
    if (!map_get(map, key))
        return;
    size_t mask = map->capacity - 1;
    size_t gap = (size_t)(probe(map, key) - map->entries);
    // Entries after the gap move into it unless that would put them before their home.
    for (size_t at = (gap + 1) & mask; map->entries[at].value; at = (at + 1) & mask) {
        if (((at - map_home(map, map->entries[at].key)) & mask) >= ((at - gap) & mask)) {
            map->entries[gap] = map->entries[at];
            gap = at;
        }
    }
    map->entries[gap] = (struct map_entry){0};
    map->count--;
}

void map_retain(struct map *map, const uint8_t *bits)
{
    // From a gap on, no entry has its home ahead of it, so each can be put back as it is met.
    size_t gap = 0;
    while (gap < map->capacity && map->entries[gap].value)
        gap++;
    map->count = 0;
    // Nothing predicts which entries stay, so they are gathered without a branch.
    struct map_entry kept[RETAIN_AT_ONCE] = {0};
    for (size_t done = 0; done < map->capacity;) {
        size_t count = 0;
        for (size_t i = 0; i < RETAIN_AT_ONCE && done < map->capacity; i++, done++) {
            struct map_entry *place = &map->entries[(gap + done) & (map->capacity - 1)];
            uint32_t bit = (uint32_t)place->value;
            kept[count] = *place;
            count += (place->value != 0) & bits[bit / 8] >> bit % 8;
            *place = (struct map_entry){0};
        }
        for (size_t i = 0; i < count; i++)
            *probe(map, kept[i].key) = kept[i];
        map->count += count;
    }
}

void map_free(struct map *map)
{
    free(map->entries);
    *map = (struct map){0};
}
