// The hashes that the collector knows, each plus the generation in which it was sent. Forgetting
// one only means sending it again. The rules are those of transport/lanes.h.
#ifndef PRELOAD_SENT_H
#define PRELOAD_SENT_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The part in use grows with the number sent, so that a short process touches few pages.
struct sent {
    _Atomic uint64_t *slots;
    _Atomic uint32_t mask, count;
    uint32_t most;
};

// Whole stacks, and the frames on the way to them. A new stack's frames are mostly new too, or
// those of a recent one, so their table is small enough to stay in the cache.
extern struct sent sent_stacks __attribute__((visibility("hidden")));
extern struct sent sent_frames __attribute__((visibility("hidden")));

// Takes zeroed memory for good.
size_t sent_memory_size(void);
void sent_init(void *memory);

static inline _Atomic uint64_t *sent_slot(const struct sent *table, uint64_t hash)
{
    return &table->slots[hash & atomic_load_explicit(&table->mask, memory_order_relaxed)];
}

static inline bool sent_has(const struct sent *table, uint64_t hash, uint32_t generation)
{
    return atomic_load_explicit(sent_slot(table, hash), memory_order_acquire) == hash + generation;
}

// To come after the node's event.
void sent_add(struct sent *table, uint64_t hash, uint32_t generation);

void sent_clear(struct sent *table);

#endif
