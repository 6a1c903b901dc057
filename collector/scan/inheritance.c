#include "collector/scan/inheritance.h"

#include "collector/heap/enclosing.h"

#include <sys/param.h>

enum {
    PAGES_AT_ONCE = 4096
};

static void add_inherited_blocks(struct roots *roots, struct subject *subject, uint64_t start,
                                 uint64_t end)
{
    struct block_table *all = &subject->inheritance.all_blocks;
    uint64_t first = enclosing_in_table(all, start);
    for (struct block_cursor at = block_cursor_over(all, first ? first : start, end);
         block_cursor_next_before(&at, end);)
        if (at.block->born < subject->inheritance.first_tick)
            ranges_set(&roots->regions, MAX(at.address, start),
                       MIN(at.address + block_extent(at.block), end),
                       region_of(REGION_INHERITED, 0));
}

static bool is_in_heap(const struct roots *roots, const struct subject *subject, uint64_t start,
                       uint64_t end)
{
    const struct range *heap = ranges_next(&roots->heap, start);
    return (heap && heap->start < end) ||
           block_table_first_in(&subject->inheritance.all_blocks, start, end) < end;
}

static void add_written_blocks(struct roots *roots, struct subject *subject,
                               const struct mapping *mapping, const struct window *window)
{
    struct space *space = subject->space;
    uint64_t page = space->page_size;
    uint8_t states[PAGES_AT_ONCE];
    for (uint64_t start = mapping->start, count; start < mapping->end; start += count * page) {
        count = MIN((mapping->end - start) / page, PAGES_AT_ONCE);
        space->kind->page_states(space, mapping, start, count, states);
        for (size_t from = 0, to = 0; from < count; from = to) {
            while (to < count && states[to] == states[from])
                to++;
            if (window_reads_page(window, mapping, states[from]))
                add_inherited_blocks(roots, subject, start + from * page, start + to * page);
        }
    }
}

// It has certainly written to its stack.
static bool kernel_tells_unshared_pages(const struct subject *subject)
{
    struct space *space = subject->space;
    for (size_t i = 0; i < subject->live_threads.count; i++) {
        uint64_t address = subject->live_threads.items[i].stack_pointer & -space->page_size;
        const struct mapping *stack = maps_find(&space->maps, address);
        uint8_t state = 0;
        if (stack)
            space->kind->page_states(space, stack, address, 1, &state);
        if (state & PAGE_UNSHARED)
            return true;
    }
    return false;
}

void inheritance_adjust_roots(struct roots *roots, struct subject *subject, struct window *window)
{
    window->skips_shared = kernel_tells_unshared_pages(subject);
    const struct maps *maps = &subject->space->maps;
    for (size_t i = 0; i < maps->list.count; i++) {
        const struct mapping *mapping = &maps->list.items[i];
        if (subject->inheritance.reads != READS_ALL && (mapping->shared || !mapping->writable))
            ranges_set(&roots->regions, mapping->start, mapping->end, 0);
        else if (!mapping->shared &&
                 (mapping_is_root(mapping) || (mapping_is_scanned(mapping) && !mapping->inode)) &&
                 is_in_heap(roots, subject, mapping->start, mapping->end))
            add_written_blocks(roots, subject, mapping, window);
    }
    for (size_t i = 0; i < subject->inheritance.resized.count; i++)
        roots_hold(roots, subject->inheritance.resized.items[i], REGION_INHERITED);
}
