// A hash table from 64-bit keys to 64-bit values, where the value zero means absent.
// All zeros is an empty map. Not for the recorded program: it allocates.
#ifndef COMMON_MAP_H
#define COMMON_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct map_entry {
    uint64_t key, value;
};

// To visit every entry, go through entries[0..capacity) and skip those whose value is zero.
struct map {
    struct map_entry *entries;
    size_t count, capacity;
};

static inline size_t map_home(const struct map *map, uint64_t key)
{
    return ((key ^ (key >> 32)) * 0x9e3779b97f4a7c15U >> 32) & (map->capacity - 1);
}

static inline uint64_t map_get(const struct map *map, uint64_t key)
{
    if (!map->capacity)
        return 0;
    size_t at = map_home(map, key);
    while (map->entries[at].key != key && map->entries[at].value)
        at = (at + 1) & (map->capacity - 1);
    return map->entries[at].value;
}

// The place of the key's value. If it holds zero, the caller must store another value there before
// the next call on this map.
uint64_t *map_slot(struct map *map, uint64_t key);

void map_remove(struct map *map, uint64_t key);

// Keeps only the entries whose value has, as its low half, the number of a bit that is set.
void map_retain(struct map *map, const uint8_t *bits);

void map_free(struct map *map);

#endif
