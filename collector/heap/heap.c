#include "collector/heap/heap.h"

#include <stdlib.h>

static inline struct block_table *table_of(struct heap *heap, bool pool)
{
    return pool ? &heap->pool_blocks : &heap->blocks;
}

// Puts `block` at the address, or nothing if its site is zero, and counts out what was there.
static inline struct block replace(struct heap *heap, bool pool, uint64_t address,
                                   struct block block)
{
    struct block old = block.site ? block_table_put(table_of(heap, pool), address, block)
                                  : block_table_take(table_of(heap, pool), address);
    heap_count(heap, old, -UINT64_C(1), -(uint64_t)old.size);
    return old;
}

static inline struct block change(struct heap *heap, const struct record *record, bool pool,
                                  struct block block)
{
    struct block old = replace(heap, pool, record->address, block);
    if (heap->keeps_journal)
        VECTOR_PUSH(&heap->journal, (struct undo){record->address, old, record_position(record),
                                                  (uint8_t)record_lane(record), pool});
    return old;
}

static inline void allocate(struct heap *heap, const struct record *record, bool pool,
                            uint32_t site)
{
    uint64_t size = record_block_size(record);
    change(heap, record, pool,
           (struct block){
               .size = size, .flags = pool ? BLOCK_POOL : 0, .site = site, .born = heap->tick});
    if (site != SITE_OURS)
        totals_allocate(&heap->totals, site, size, heap->tick);
}

// Puts back a block that is no new allocation.
static void restore(struct heap *heap, const struct record *record, bool pool, struct block block)
{
    change(heap, record, pool, block);
    heap_count(heap, block, 1, block.size);
}

static void extend(struct heap *heap, const struct record *record)
{
    const struct block *found = block_table_find(&heap->blocks, record->address);
    if (!found || record_block_size(record) / 8 <= block_extent(found) / 8)
        return;
    struct block block = *found;
    uint64_t slack = record_block_size(record) / 8 - block.size / 8;
    block.slack = slack >> BLOCK_SLACK_BITS ? (1 << BLOCK_SLACK_BITS) - 1 : slack;
    restore(heap, record, false, block);
}

static void mark_intended(struct heap *heap, const struct record *record)
{
    bool pool = block_table_find(&heap->pool_blocks, record->address);
    const struct block *found = block_table_find(table_of(heap, pool), record->address);
    if (!found)
        return;
    struct block block = *found;
    block.flags |= BLOCK_INTENDED;
    restore(heap, record, pool, block);
}

struct resizing *heap_resizing(struct heap *heap, const struct record *record)
{
    // Thread pointers are aligned, which leaves room for the lane.
    uint64_t *place = map_slot(&heap->resizing_places, record->name + record_lane(record));
    if (!*place) {
        VECTOR_PUSH(&heap->resizing, (struct resizing){0});
        *place = heap->resizing.count;
    }
    return &heap->resizing.items[*place - 1];
}

void heap_apply(struct heap *heap, const struct record *record, uint32_t site)
{
    enum record_type type = record_type(record);
    if (type == RECORD_ALLOCATE) {
        allocate(heap, record, false, site);
    } else if (type == RECORD_FREE) {
        change(heap, record, false, (struct block){0});
    } else if (type == RECORD_RESIZE_BEGIN) {
        heap->resizes_under_way++;
        heap_resizing(heap, record)->block = change(heap, record, false, (struct block){0});
    } else if (type == RECORD_RESIZE_END) {
        heap->resizes_under_way--;
        if (record->address)
            allocate(heap, record, false, site);
    } else if (type == RECORD_RESIZE_FAILED) {
        heap->resizes_under_way--;
        restore(heap, record, false, heap_resizing(heap, record)->block);
    } else if (type == RECORD_USABLE) {
        extend(heap, record);
    } else if (type == RECORD_INTENDED) {
        mark_intended(heap, record);
    } else if (type == RECORD_POOL_ALLOCATE) {
        allocate(heap, record, true, site);
    } else if (type == RECORD_POOL_FREE) {
        change(heap, record, true, (struct block){0});
    }
}

void heap_inherit(struct heap *child, const struct heap *parent, const uint32_t cut[LANE_COUNT])
{
    *child = (struct heap){.blocks = block_table_copy(&parent->blocks),
                           .pool_blocks = block_table_copy(&parent->pool_blocks),
                           .mappings = ranges_copy(&parent->mappings),
                           .allocator_memory = ranges_copy(&parent->allocator_memory),
                           .program_break = ranges_copy(&parent->program_break),
                           .inherited = heap_live(parent),
                           .first_tick = parent->tick + 1,
                           .tick = parent->tick + 1};
    for (size_t i = parent->journal.count; i-- > 0;) {
        const struct undo *undo = &parent->journal.items[i];
        if (position_before(undo->position, cut[undo->lane]))
            continue;
        replace(child, undo->pool, undo->address, undo->old);
        heap_count(child, undo->old, 1, undo->old.size);
    }
}

void heap_free(struct heap *heap)
{
    block_table_free(&heap->blocks);
    block_table_free(&heap->pool_blocks);
    ranges_free(&heap->mappings);
    ranges_free(&heap->allocator_memory);
    ranges_free(&heap->program_break);
    totals_free(&heap->totals);
    map_free(&heap->resizing_places);
    free(heap->resizing.items);
    free(heap->journal.items);
    *heap = (struct heap){0};
}
