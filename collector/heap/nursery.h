// The youngest blocks, in a flat array in front of the block table. Most blocks are freed while
// they are still here, at the cost of one cache line that can be fetched ahead of time. All zeros
// is a nursery with no room, which is how a short process stays.
#ifndef COLLECTOR_HEAP_NURSERY_H
#define COLLECTOR_HEAP_NURSERY_H

#include "collector/heap/block_table.h"

enum {
    NURSERY_MIN_SLOTS = 1 << 12,
    NURSERY_MAX_SLOTS = 1 << 18,
};

// A dead block means that the table has none at that address either.
struct nursery_slot {
    uint64_t address;
    struct block block;
};

struct nursery {
    struct nursery_slot *slots;
    size_t size;
    size_t misses; // since it last grew
};

// Neighbours stay neighbours, as far apart as glibc's smallest chunks. The nursery must have room.
static inline struct nursery_slot *nursery_slot(const struct nursery *nursery, uint64_t address)
{
    return &nursery->slots[((address >> 5) + (address >> 24) * 0x9e377) & (nursery->size - 1)];
}

#endif
