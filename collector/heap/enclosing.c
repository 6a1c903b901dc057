#include "collector/heap/enclosing.h"

enum {
    NEARBY = 256, // bytes before an address in which young blocks are sought one by one
    ALIGNMENT = 8,
    GROWTH = 4,
};

// Looks back over a distance that keeps growing, so that the work is in proportion to the gap.
uint64_t enclosing_in_table(struct block_table *table, uint64_t address)
{
    uint64_t end = address + 1, last = end;
    for (uint64_t reach = NEARBY; table->count && last == end && reach / GROWTH < end;
         reach *= GROWTH)
        for (struct block_cursor at = block_cursor_over(table, reach < end ? end - reach : 0, end);
             block_cursor_next_before(&at, end);)
            last = at.address;
    return last < end &&
                   (last == address || address - last < block_extent(block_table_find(table, last)))
               ? last
               : 0;
}

static uint64_t start_in_nursery(const struct nursery *nursery, uint64_t address)
{
    for (uint64_t back = address % ALIGNMENT; nursery->size && back < NEARBY; back += ALIGNMENT) {
        const struct nursery_slot *slot = nursery_slot(nursery, address - back);
        if (slot->address == address - back && slot->block.site &&
            (!back || back < block_extent(&slot->block)))
            return slot->address;
    }
    return 0;
}

uint64_t enclosing_block(struct heap *heap, uint64_t address)
{
    if (block_table_find(&heap->pool_blocks, address))
        return address;
    uint64_t start = start_in_nursery(&heap->nursery, address);
    if (start == address || block_table_find(&heap->blocks, address))
        return address;
    uint64_t in_pool = enclosing_in_table(&heap->pool_blocks, address);
    if (in_pool || start)
        return in_pool ? in_pool : start;
    heap_settle(heap);
    start = enclosing_in_table(&heap->blocks, address);
    return start ? start : address;
}
