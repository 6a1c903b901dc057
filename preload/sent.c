#include "preload/sent.h"

#include "preload/lock.h"

enum {
    FIRST_SLOTS = 1 << 10,
    GROWTH = 8,
    // Larger tables lose more to cache misses than they save.
    MOST_FRAMES = FIRST_SLOTS * GROWTH,
    MOST_STACKS = MOST_FRAMES * GROWTH,
};

struct sent sent_stacks = {.mask = FIRST_SLOTS - 1, .most = MOST_STACKS};
struct sent sent_frames = {.mask = FIRST_SLOTS - 1, .most = MOST_FRAMES};

size_t sent_memory_size(void)
{
    return (MOST_STACKS + MOST_FRAMES) * sizeof(uint64_t);
}

void sent_init(void *memory)
{
    sent_stacks.slots = memory;
    sent_frames.slots = sent_stacks.slots + MOST_STACKS;
}

void sent_add(struct sent *table, uint64_t hash, uint32_t generation)
{
    atomic_store_explicit(sent_slot(table, hash), hash + generation, memory_order_release);
    uint32_t mask = atomic_load_explicit(&table->mask, memory_order_relaxed);
    if (mask < table->most - 1 && lock_add(&table->count, 1, lock_threads_seen) == mask)
        table->mask = GROWTH * (mask + 1) - 1;
}

void sent_clear(struct sent *table)
{
    for (uint32_t i = 0; i <= table->mask; i++)
        atomic_store_explicit(&table->slots[i], 0, memory_order_relaxed);
}
