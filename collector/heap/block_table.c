#include "collector/heap/block_table.h"

#include "common/search.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEAF_SIZE = 1 << LEAF_BITS,
    SPANS_AT_ONCE = 8,
    MIN_ADDED_TO_COMPACT = 1 << 20,
};

static struct leaf *leaf_new(size_t capacity)
{
    struct leaf *leaf = xmalloc(leaf_blocks_offset(capacity) + capacity * sizeof(struct block));
    *leaf = (struct leaf){.references = 1, .capacity = (uint16_t)capacity};
    return leaf;
}

static void leaf_release(struct leaf *leaf)
{
    if (leaf && --leaf->references == 0)
        free(leaf);
}

static size_t leaf_live_count(const struct leaf *leaf)
{
    size_t live = 0;
    for (size_t i = 0; i < leaf->count; i++)
        live += leaf_blocks(leaf)[i].site != 0;
    return live;
}

// `to` may be `from`.
static void leaf_move_live(struct leaf *to, const struct leaf *from)
{
    size_t live = 0;
    for (size_t i = 0; i < from->count; i++) {
        if (leaf_blocks(from)[i].site) {
            to->offsets[live] = from->offsets[i];
            leaf_blocks(to)[live++] = leaf_blocks(from)[i];
        }
    }
    to->count = (uint16_t)live;
    to->needs_compacting = !live;
}

static struct leaf *leaf_rebuild(struct leaf **place, size_t capacity)
{
    struct leaf *leaf = leaf_new(capacity < LEAF_SIZE ? capacity : LEAF_SIZE);
    leaf_move_live(leaf, *place);
    leaf_release(*place);
    return *place = leaf;
}

static void span_release(struct block_span *span)
{
    if (--span->references)
        return;
    for (size_t i = 0; i < SPAN_LEAVES; i++)
        leaf_release(span->leaves[i]);
    free(span);
}

static void span_unshare(struct span_entry *entry)
{
    struct block_span *shared = entry->span;
    entry->span = xmalloc(sizeof *entry->span);
    atomic_init(&entry->span->references, 1);
    for (size_t i = 0; i < SPAN_LEAVES; i++)
        if ((entry->span->leaves[i] = shared->leaves[i]))
            shared->leaves[i]->references++;
    span_release(shared);
}

size_t block_table_span_from(const struct block_table *table, uint64_t number)
{
    return number ? COUNT_UP_TO(table->spans.items, table->spans.count, number, number - 1) : 0;
}

static uint32_t *cache_entry(struct block_table *table, uint64_t number)
{
    // glibc's arenas are 32 spans apart.
    return &table->cache[(number + (number >> 5) * 11) % SPAN_CACHE];
}

static __attribute__((noinline)) struct span_entry *search_span(struct block_table *table,
                                                                uint64_t number, bool create)
{
    size_t at = block_table_span_from(table, number);
    if (at == table->spans.count || table->spans.items[at].number != number) {
        if (!create)
            return NULL;
        struct span_entry entry = {number, xcalloc(1, sizeof *entry.span)};
        entry.span->references = 1;
        VECTOR_PUSH(&table->spans, entry);
        memmove(&table->spans.items[at + 1], &table->spans.items[at],
                (table->spans.count - 1 - at) * sizeof entry);
        table->spans.items[at] = entry;
    }
    *cache_entry(table, number) = (uint32_t)at;
    return &table->spans.items[at];
}

static inline struct span_entry *find_span(struct block_table *table, uint64_t address, bool create)
{
    uint64_t number = address >> SPAN_BITS;
    size_t at = *cache_entry(table, number);
    if (at < table->spans.count && table->spans.items[at].number == number)
        return &table->spans.items[at];
    return search_span(table, number, create);
}

static inline size_t leaf_number(uint64_t address)
{
    return (address >> LEAF_BITS) % SPAN_LEAVES;
}

// The place of the address's leaf, which if it exists is this table's alone.
static inline struct leaf **own_leaf(struct span_entry *entry, uint64_t address)
{
    if (entry->span->references > 1)
        span_unshare(entry);
    struct leaf **place = &entry->span->leaves[leaf_number(address)];
    if (*place && (*place)->references > 1)
        leaf_rebuild(place, (*place)->capacity);
    return place;
}

// Makes a dead entry for an offset that has none, where `rank` entries lie before it.
static __attribute__((noinline)) struct block *add_entry(struct leaf **place, unsigned offset,
                                                         size_t rank)
{
    struct leaf *leaf = *place;
    if (leaf->count == leaf->capacity) {
        size_t live = leaf_live_count(leaf);
        if (4 * live < 3 * (size_t)leaf->capacity)
            leaf_move_live(leaf, leaf);
        else
            leaf = leaf_rebuild(place, (size_t)leaf->capacity + leaf->capacity / 2 + 1);
        rank = leaf_rank(leaf, offset);
    }
    struct block *blocks = leaf_blocks(leaf);
    size_t after = leaf->count++ - rank;
    if (after) {
        memmove(&leaf->offsets[rank + 1], &leaf->offsets[rank], after * sizeof *leaf->offsets);
        memmove(&blocks[rank + 1], &blocks[rank], after * sizeof *blocks);
    }
    leaf->offsets[rank] = (uint16_t)offset;
    blocks[rank] = (struct block){0};
    return &blocks[rank];
}

// A heap that grows fills one page much as it did the one before.
static size_t first_capacity(struct leaf *const *place, uint64_t address, uint64_t size)
{
    const struct leaf *before = leaf_number(address) ? place[-1] : NULL;
    if (!before || size >= LEAF_SIZE)
        return 1;
    const struct leaf *earlier = leaf_number(address) > 1 ? place[-2] : NULL;
    bool is_regular = earlier && abs(earlier->count - before->count) <= 1;
    return (size_t)before->count + (is_regular ? 0 : before->count / 8) + 1;
}

static inline struct block *entry_for(struct block_table *table, uint64_t address, uint64_t size)
{
    struct leaf **place = own_leaf(find_span(table, address, true), address);
    if (!*place) {
        size_t capacity = first_capacity(place, address, size);
        *place = leaf_new(capacity < LEAF_SIZE ? capacity : LEAF_SIZE);
    }
    struct leaf *leaf = *place;
    struct block *blocks = leaf_blocks(leaf);
    unsigned offset = address % LEAF_SIZE;
    size_t count = leaf->count;
    size_t rank = !count || leaf->offsets[count - 1] < offset ? count : leaf_rank(leaf, offset);
    // A dead neighbour can take the offset without upsetting the order.
    if (rank < count && (leaf->offsets[rank] == offset || !blocks[rank].site)) {
        leaf->offsets[rank] = (uint16_t)offset;
        return &blocks[rank];
    }
    table->added++;
    return add_entry(place, offset, rank);
}

struct block block_table_put(struct block_table *table, uint64_t address, struct block block)
{
    if (table->added > MIN_ADDED_TO_COMPACT + 2 * table->count)
        block_table_compact(table);
    struct block *entry = entry_for(table, address, block.size);
    struct block old = *entry;
    *entry = block;
    table->count += !old.site;
    return old;
}

static inline struct block *live_entry(const struct leaf *leaf, uint64_t address)
{
    size_t rank = leaf ? leaf_rank(leaf, address % LEAF_SIZE) : 0;
    if (!leaf || rank == leaf->count || leaf->offsets[rank] != address % LEAF_SIZE)
        return NULL;
    return leaf_blocks(leaf)[rank].site ? &leaf_blocks(leaf)[rank] : NULL;
}

struct block block_table_take(struct block_table *table, uint64_t address)
{
    struct span_entry *span = find_span(table, address, false);
    struct leaf *leaf = span ? *own_leaf(span, address) : NULL;
    struct block *entry = live_entry(leaf, address);
    if (!entry)
        return (struct block){0};
    struct block old = *entry;
    entry->site = 0;
    leaf->needs_compacting = true;
    table->count--;
    return old;
}

const struct block *block_table_find(struct block_table *table, uint64_t address)
{
    const struct span_entry *entry = find_span(table, address, false);
    return entry ? live_entry(entry->span->leaves[leaf_number(address)], address) : NULL;
}

struct block_table block_table_copy(const struct block_table *table)
{
    struct block_table copy = *table;
    VECTOR_COPY(&copy.spans, &table->spans);
    for (size_t i = 0; i < copy.spans.count; i++)
        copy.spans.items[i].span->references++;
    return copy;
}

void block_table_free(struct block_table *table)
{
    for (size_t i = 0; i < table->spans.count; i++)
        span_release(table->spans.items[i].span);
    free(table->spans.items);
    *table = (struct block_table){0};
}

static void compact_leaf(struct leaf **place)
{
    size_t live = leaf_live_count(*place);
    if (!live) {
        leaf_release(*place);
        *place = NULL;
    } else if (4 * live < (*place)->capacity || (*place)->references > 1) {
        leaf_rebuild(place, live + live / 2);
    } else {
        leaf_move_live(*place, *place);
    }
}

// Returns whether the span has a block.
static bool compact_span(struct span_entry *entry)
{
    bool in_use = false;
    for (size_t i = 0; i < SPAN_LEAVES; i++) {
        if (entry->span->leaves[i] && entry->span->leaves[i]->needs_compacting) {
            if (entry->span->references > 1)
                span_unshare(entry);
            compact_leaf(&entry->span->leaves[i]);
        }
        in_use |= entry->span->leaves[i] != NULL;
    }
    return in_use;
}

size_t block_table_compact_some(struct block_table *table, size_t first)
{
    for (size_t i = first; i < table->spans.count; i++) {
        if (i == first + SPANS_AT_ONCE)
            return i;
        compact_span(&table->spans.items[i]);
    }
    return 0;
}

void block_table_compact(struct block_table *table)
{
    size_t kept = 0;
    for (size_t i = 0; i < table->spans.count; i++) {
        if (compact_span(&table->spans.items[i]))
            table->spans.items[kept++] = table->spans.items[i];
        else
            span_release(table->spans.items[i].span);
    }
    table->spans.count = kept;
    table->added = 0;
}

uint64_t block_table_first_in(const struct block_table *table, uint64_t start, uint64_t end)
{
    struct block_cursor at = block_cursor_over(table, start, end);
    return block_cursor_next_before(&at, end) ? at.address : end;
}

struct block_cursor block_cursor_over(const struct block_table *table, uint64_t start, uint64_t end)
{
    size_t span = block_table_span_from(table, start >> SPAN_BITS);
    struct block_cursor cursor = {
        .table = table, .last_page = ~end, .leaves_seen = span * SPAN_LEAVES};
    if (span < table->spans.count && table->spans.items[span].number == start >> SPAN_BITS)
        cursor.leaves_seen += leaf_number(start);
    if (block_cursor_next_leaf(&cursor) && cursor.page < start)
        cursor.index = leaf_rank(cursor.leaf, (unsigned)(start - cursor.page));
    return cursor;
}

bool block_cursor_next_leaf(struct block_cursor *cursor)
{
    while (cursor->leaves_seen < cursor->table->spans.count * SPAN_LEAVES) {
        const struct span_entry *entry =
            &cursor->table->spans.items[cursor->leaves_seen / SPAN_LEAVES];
        size_t number = cursor->leaves_seen++ % SPAN_LEAVES;
        uint64_t page = entry->number << SPAN_BITS | number << LEAF_BITS;
        if (page > ~cursor->last_page)
            return false;
        if (entry->span->leaves[number]) {
            cursor->leaf = entry->span->leaves[number];
            cursor->page = page;
            cursor->index = 0;
            return true;
        }
    }
    return false;
}
