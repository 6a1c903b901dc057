#include "collector/scan/scan.h"

#include "collector/resident/measure.h"
#include "collector/runtimes/runtimes.h"
#include "collector/scan/pointers.h"
#include "collector/scan/shapes.h"
#include "collector/scan/stack_words.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    WORD = sizeof(uint64_t),
    // A large block is most often a pool's, whose links to others are at its start.
    HEAD_SIZE = 256,
    HEADS_FROM = 8000,
};

struct scanner {
    struct scan *scan;
    struct subject *subject;
    struct block_index index;
    struct window window;
    struct roots roots;
    struct ranges mappings;  // that count as blocks
    struct range heap_range; // the last one that held a block
    struct pointers pointers;
    struct shapes shapes;
};

static inline void read_block(struct scanner *scanner, const struct block_cursor *at,
                              uint32_t number)
{
    uint64_t start = (at->address + WORD - 1) & -(uint64_t)WORD;
    uint64_t end = at->address + block_extent(at->block);
    if (end - start >= HEADS_FROM && scanner->subject->inheritance.reads == READS_HEADS)
        end = start + HEAD_SIZE;
    for (uint64_t address = start, stop; address < end; address = stop) {
        const uint64_t *words = (const uint64_t *)window_view(&scanner->window, address);
        stop = MIN(end, scanner->window.end);
        if (!words)
            continue;
        size_t count = (stop - address) / WORD;
        // Most first words point into the heap, which needs no search of the map.
        struct range heap = scanner->heap_range;
        if (address == start && (!count || words[0] - heap.start >= heap.end - heap.start))
            shapes_read(&scanner->shapes, at, number, words, stop - address);
        for (size_t i = 0; i < count; i++)
            pointers_add(&scanner->pointers, number, address - at->address + i * WORD, words[i]);
    }
}

// A block that is not in the allocator's known memory has a mapping of its own, or is a pool's.
static inline void take_out_of_roots(struct scanner *scanner, const struct block_cursor *at)
{
    uint64_t start = at->address, end = start + block_extent(at->block);
    if (at->block->flags & BLOCK_POOL) {
        ranges_set(&scanner->roots.regions, start, end, 0);
        return;
    }
    if (start >= scanner->heap_range.start && end <= scanner->heap_range.end)
        return;
    const struct range *found = ranges_find(&scanner->roots.heap, start);
    uint64_t page = scanner->window.page_size;
    if (found && end <= found->end)
        scanner->heap_range = *found;
    else
        roots_add_heap(&scanner->roots, start & -page, (end + page - 1) & -page);
}

// Pieces that touch, and were once one mapping, hold each other.
static void pass_mapping(struct scanner *scanner, const struct block_cursor *at, uint32_t number)
{
    uint64_t end = at->address + at->block->size;
    struct indexed_block before = block_index_at_or_before(&scanner->index, at->address - 1);
    if (at->block->flags & BLOCK_JOINED && before.block && before.block->flags & BLOCK_MAPPING &&
        before.address + before.block->size == at->address)
        pointers_add(&scanner->pointers, number, 0, before.address);
    struct indexed_block after = block_index_at_or_before(&scanner->index, end);
    if (after.block && after.address == end && after.block->flags & BLOCK_JOINED)
        pointers_add(&scanner->pointers, number, 0, after.address);
    ranges_set(&scanner->mappings, at->address, end, 1);
}

static void read_blocks(struct scanner *scanner)
{
    uint32_t number = 0;
    for (struct block_cursor at = {.table = &scanner->subject->blocks}; block_cursor_next(&at);
         number++) {
        if (at.block->site == SITE_OURS || at.block->flags & BLOCK_INTENDED)
            pointers_add_root(
                &scanner->pointers, at.address, at.address,
                region_of(at.block->site == SITE_OURS ? REGION_OURS : REGION_INTENDED, 0));
        // A mapping stays a root, so that --mmap changes the kind of no other block.
        if (!(at.block->flags & BLOCK_MAPPING)) {
            take_out_of_roots(scanner, &at);
            read_block(scanner, &at, number);
        } else {
            pass_mapping(scanner, &at, number);
        }
    }
    pointers_end_blocks(&scanner->pointers);
}

static void read_region(struct scanner *scanner, struct range region)
{
    uint64_t start = (region.start + WORD - 1) & -(uint64_t)WORD;
    for (uint64_t address = start, stop; address < region.end; address = stop) {
        const uint64_t *words = (const uint64_t *)window_view(&scanner->window, address);
        stop = region.end < scanner->window.end ? region.end : scanner->window.end;
        if (!words)
            continue;
        uint32_t places[BLOCK_INDEX_SIFT];
        size_t count = MIN((stop - address) / WORD, BLOCK_INDEX_SIFT);
        if (region_kind(region.value) == REGION_STACK)
            stack_words_keep(scanner->scan, scanner->window.maps, region, address, words, count);
        size_t kept = block_index_sift(&scanner->index, words, count, places);
        for (size_t i = 0; i < kept; i++)
            pointers_add_root(&scanner->pointers, words[places[i]], address + places[i] * WORD,
                              region.value);
        if (count == BLOCK_INDEX_SIFT)
            stop = address + count * WORD;
    }
}

static void read_roots(struct scanner *scanner)
{
    const struct subject *subject = scanner->subject;
    roots_add_threads(&scanner->roots);
    RANGES_EACH (region, &scanner->roots.regions)
        read_region(scanner, *region);
    for (size_t i = 0; i < scanner->roots.held.count; i++)
        pointers_add_root(&scanner->pointers, scanner->roots.held.items[i].pointer, 0,
                          scanner->roots.held.items[i].region);
    for (size_t i = 0; i < subject->live_threads.count; i++) {
        const struct thread_state *thread = &subject->live_threads.items[i];
        for (size_t r = 0; r < thread->registers.count; r++)
            pointers_add_root(&scanner->pointers, thread->registers.items[r], 0,
                              region_of(REGION_REGISTERS, thread->tid));
    }
}

static void read_process(struct scanner *scanner)
{
    const struct ranges *carved = &scanner->subject->carved;
    roots_find(&scanner->roots, scanner->subject, &scanner->window);
    ranges_overlay(&scanner->roots.regions, carved, region_of(REGION_POOL, 0));
    read_blocks(scanner);
    read_roots(scanner);
    shapes_settle(&scanner->shapes);
    scanner->scan->caveat = roots_caveat(&scanner->roots, scanner->subject);
    if (!scanner->subject->inheritance.is_left_out)
        scanner->scan->resident =
            resident_measure(scanner->subject, &scanner->roots, &scanner->mappings);
    VECTOR_COPY(&scanner->scan->threads, &scanner->roots.found_threads);
    VECTOR_COPY(&scanner->scan->storage_parts, &scanner->roots.storage_parts);
    scanner->scan->knows_threads = scanner->roots.knows_threads;
}

const char *scan_process(struct scan *scan, struct subject *subject)
{
    struct block_table *blocks = &subject->blocks;
    *scan = (struct scan){0};
    if (blocks->count >= GRAPH_MAX_NODES)
        return "it has more than 2,147,483,647 blocks";
    scan->graph.node_count = (uint32_t)blocks->count;
    scan->graph.first_edge = xcalloc(blocks->count + 1, sizeof *scan->graph.first_edge);
    if (!subject->space->maps.list.count)
        return blocks->count ? "its memory cannot be read" : NULL;

    struct scanner scanner = {
        .scan = scan,
        .subject = subject,
        .pointers = {.scan = scan, .subject = subject, .index = &scanner.index},
        .shapes = {.scan = scan, .space = subject->space}};
    block_index_build(&scanner.index, blocks);
    window_open(&scanner.window, subject->space);
    read_process(&scanner);
    window_close(&scanner.window);
    runtimes_correct(scan, subject, &scanner.index);
    block_index_free(&scanner.index);
    map_free(&scanner.pointers.tables);
    roots_free(&scanner.roots);
    ranges_free(&scanner.mappings);
    if (scanner.pointers.too_many)
        return "its blocks hold more than 4,294,967,295 pointers";
    return subject->space->kind->is_gone(subject->space) ? "it ended during the scan" : NULL;
}

void scan_free(struct scan *scan)
{
    graph_free(&scan->graph);
    free(scan->caveat);
    resident_free(&scan->resident);
    free(scan->threads.items);
    free(scan->storage_parts.items);
    labels_free(&scan->labels);
    free(scan->origins.items);
    free(scan->vtables.items);
    free(scan->vtable_of);
    free(scan->stack_words.items);
    *scan = (struct scan){0};
}
