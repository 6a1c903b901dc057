// The live blocks of one address space, by address.
//
// A span holds the leaves of 512 pages, and a leaf the blocks that start in one page, in order. A
// freed block stays as a dead entry, since allocators hand the same addresses out again. Copies of
// a table share spans and leaves until one side writes, so a fork or a heap shot costs little.
// Each table is for one thread, but its copies may go to others.
#ifndef COLLECTOR_HEAP_BLOCK_TABLE_H
#define COLLECTOR_HEAP_BLOCK_TABLE_H

#include "common/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    LEAF_BITS = 12,
    SPAN_BITS = 21,
    SPAN_LEAVES = 1 << (SPAN_BITS - LEAF_BITS),
    SPAN_CACHE = 64,
    BLOCK_SLACK_BITS = 18,
};

enum block_flag {
    BLOCK_INTENDED = 1,
    BLOCK_POOL = 2,
    BLOCK_MAPPING = 4,
    BLOCK_JOINED = 8, // a mapping that was once one with the mapping before it
};

struct block {
    uint64_t size : 42;
    uint64_t slack : BLOCK_SLACK_BITS; // further words that the program was told it may use
    uint64_t flags : 4;
    uint32_t site; // zero in a dead entry
    uint32_t born; // in ticks
};

// Setting the fields one by one would stall the load of the whole that follows.
static inline struct block block_new(uint64_t size, enum block_flag flags, uint32_t site,
                                     uint32_t born)
{
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first field is the lowest");
    union {
        uint64_t words[2];
        struct block block;
    } both = {{size | (uint64_t)flags << 60, site | (uint64_t)born << 32}};
    return both.block;
}

// The bytes that the program may use.
static inline uint64_t block_extent(const struct block *block)
{
    return block->slack ? (block->size / 8 + (uint64_t)block->slack) * 8 : block->size;
}

// A heap walk knows only the size that the allocator has rounded up to, which is less than this
// much more than was asked for. glibc splits off no less than 32 bytes, and maps large blocks in
// pages.
static inline uint64_t size_rounding(uint64_t size)
{
    return size < 1 << 17 ? 32 : 1 << 16;
}

// Whether a block of this size may have been asked for with no more than `needed`.
static inline bool size_is_nearly(uint64_t needed, uint64_t size)
{
    return needed + size_rounding(size) > size;
}

struct leaf {
    _Atomic uint32_t references;
    uint16_t count, capacity;
    bool needs_compacting; // it may have dead entries, or no live one
    uint16_t offsets[];    // the blocks follow
};

struct block_span {
    _Atomic uint32_t references;
    struct leaf *leaves[SPAN_LEAVES];
};

struct span_entry {
    uint64_t number;
    struct block_span *span;
};

// All zeros is an empty table.
struct block_table {
    VECTOR(struct span_entry) spans; // in order
    uint32_t cache[SPAN_CACHE];      // guesses at places in `spans`
    size_t count;
    size_t added; // entries since the last compaction
};

// Both return the block that was there; its site is zero if there was none.
struct block block_table_put(struct block_table *table, uint64_t address, struct block block);
struct block block_table_take(struct block_table *table, uint64_t address);

// The block that starts at `address`, or NULL. Valid until the table next changes.
const struct block *block_table_find(struct block_table *table, uint64_t address);

// The address of the first block that starts in the range, or `end`.
uint64_t block_table_first_in(const struct block_table *table, uint64_t start, uint64_t end);

struct block_table block_table_copy(const struct block_table *table);
void block_table_free(struct block_table *table);

// Drops dead entries, and leaves and spans with nothing else in them.
void block_table_compact(struct block_table *table);

// Does that work for a few spans, from the place `first` on. Returns the place to go on from, or
// zero at the end.
size_t block_table_compact_some(struct block_table *table, size_t first);

// The place in `spans` of the first span whose number is at least `number`.
size_t block_table_span_from(const struct block_table *table, uint64_t number);

static inline size_t leaf_blocks_offset(size_t capacity)
{
    return (sizeof(struct leaf) + capacity * sizeof(uint16_t) + 7) & ~(size_t)7;
}

static inline struct block *leaf_blocks(const struct leaf *leaf)
{
    return (struct block *)((char *)leaf + leaf_blocks_offset(leaf->capacity));
}

// How many entries lie before `offset`, counted eight at a time. Blocks follow the last offset, so
// reading past it is safe.
static inline size_t leaf_rank(const struct leaf *leaf, unsigned offset)
{
    typedef int16_t eight __attribute__((vector_size(16), aligned(2), may_alias));
    const int16_t count = (int16_t)leaf->count, wanted = (int16_t)offset;
    eight places = {0, 1, 2, 3, 4, 5, 6, 7}, below = {0};
    for (int i = 0; i < count; i += 8, places += 8)
        below -= (*(const eight *)&leaf->offsets[i] < wanted) & (places < count);
    uint64_t halves[2];
    memcpy(halves, &below, sizeof halves);
    return (halves[0] + halves[1]) * 0x0001000100010001U >> 48;
}

// Visits live blocks in order of address. Start from {.table = table}; the table must not change.
struct block_cursor {
    const struct block_table *table;
    uint64_t address;
    const struct block *block;

    uint64_t last_page; // as its complement, so that zero is no limit
    size_t leaves_seen, index;
    const struct leaf *leaf;
    uint64_t page;
};

// A cursor whose next block is the first from `start` on. Move it with block_cursor_next_before.
struct block_cursor block_cursor_over(const struct block_table *table, uint64_t start,
                                      uint64_t end);

bool block_cursor_next_leaf(struct block_cursor *cursor);

static inline bool block_cursor_next(struct block_cursor *cursor)
{
    do {
        while (!cursor->leaf || cursor->index == cursor->leaf->count)
            if (!block_cursor_next_leaf(cursor))
                return false;
        cursor->address = cursor->page + cursor->leaf->offsets[cursor->index];
        cursor->block = &leaf_blocks(cursor->leaf)[cursor->index++];
    } while (!cursor->block->site);
    return true;
}

static inline bool block_cursor_next_before(struct block_cursor *cursor, uint64_t end)
{
    return block_cursor_next(cursor) && cursor->address < end;
}

#endif
