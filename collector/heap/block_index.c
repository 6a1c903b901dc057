#include "collector/heap/block_index.h"

#include <stdlib.h>

struct span_index {
    uint32_t first[SPAN_LEAVES + 1];  // the number of the first block from each leaf on
    int16_t earlier[SPAN_LEAVES + 1]; // the nearest leaf before each that exists, or -1
};

static inline struct indexed_block block_in(const struct block_index *index, size_t span,
                                            size_t leaf, size_t rank)
{
    const struct span_entry *entry = &index->table->spans.items[span];
    const struct leaf *found = entry->span->leaves[leaf];
    return (struct indexed_block){
        entry->number << SPAN_BITS | leaf << LEAF_BITS | found->offsets[rank],
        &leaf_blocks(found)[rank], index->spans[span].first[leaf] + (uint32_t)rank};
}

// The last block that starts before the given leaf, where SPAN_LEAVES stands for the span's end.
static struct indexed_block block_before(const struct block_index *index, size_t span, size_t leaf)
{
    int earlier = index->spans[span].earlier[leaf];
    if (earlier < 0 && span == 0)
        return (struct indexed_block){0};
    if (earlier < 0)
        earlier = index->spans[--span].earlier[SPAN_LEAVES];
    const uint32_t *first = &index->spans[span].first[earlier];
    return block_in(index, span, (size_t)earlier, first[1] - first[0] - 1);
}

void block_index_build(struct block_index *index, struct block_table *table)
{
    block_table_compact(table);
    *index = (struct block_index){.table = table,
                                  .lowest = UINT64_MAX,
                                  .spans = xcalloc(table->spans.count, sizeof *index->spans)};
    uint32_t count = 0;
    for (size_t i = 0; i < table->spans.count; i++) {
        int16_t earlier = -1;
        for (size_t leaf = 0; leaf <= SPAN_LEAVES; leaf++) {
            index->spans[i].first[leaf] = count;
            index->spans[i].earlier[leaf] = earlier;
            if (leaf < SPAN_LEAVES && table->spans.items[i].span->leaves[leaf]) {
                count += table->spans.items[i].span->leaves[leaf]->count;
                earlier = (int16_t)leaf;
            }
        }
    }
    for (size_t i = 0; i < table->spans.count; i++) {
        struct indexed_block last = block_before(index, i, SPAN_LEAVES);
        uint64_t first = table->spans.items[i].number,
                 end = last.address + block_extent(last.block);
        for (uint64_t span = first; span <= end >> SPAN_BITS && span < first + INDEX_FILTER; span++)
            index->touched[span % INDEX_FILTER] = true;
        index->lowest = table->spans.items[0].number << SPAN_BITS;
        index->reach = end - index->lowest;
    }
}

size_t block_index_sift(const struct block_index *index, const uint64_t *words, size_t count,
                        uint32_t places[BLOCK_INDEX_SIFT])
{
    const uint64_t lowest = index->lowest, reach = index->reach;
    size_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t word = words[i];
        places[kept] = i;
        kept += (word - lowest <= reach) & index->touched[(word >> SPAN_BITS) % INDEX_FILTER];
    }
    return kept;
}

void block_index_free(struct block_index *index)
{
    free(index->spans);
    index->spans = NULL;
}

// How many spans have a number up to `number`.
static size_t spans_up_to(struct block_index *index, uint64_t number)
{
    const struct span_entry *spans = index->table->spans.items;
    uint32_t *guess = &index->cache[number % INDEX_CACHE];
    if (!*guess || spans[*guess - 1].number > number ||
        (*guess < index->table->spans.count && spans[*guess].number <= number))
        *guess = (uint32_t)block_table_span_from(index->table, number + 1);
    return *guess;
}

struct indexed_block block_index_at_or_before(struct block_index *index, uint64_t address)
{
    size_t span = spans_up_to(index, address >> SPAN_BITS);
    if (span-- == 0)
        return (struct indexed_block){0};
    const struct span_entry *entry = &index->table->spans.items[span];
    if (entry->number != address >> SPAN_BITS)
        return block_before(index, span, SPAN_LEAVES);
    size_t leaf = (address >> LEAF_BITS) % SPAN_LEAVES;
    const struct leaf *found = entry->span->leaves[leaf];
    size_t rank = found ? leaf_rank(found, address % (1 << LEAF_BITS) + 1) : 0;
    return rank ? block_in(index, span, leaf, rank - 1) : block_before(index, span, leaf);
}
