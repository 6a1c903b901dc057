// The block table and its index, against a flat array.
#include "collector/heap/block_index.h"
#include "test/unit/dice.h"
#include "test/unit/unit.h"

#include <stdlib.h>

enum {
    PLACES = 3000,
    COPIES = 3,
    STEPS = 60000
};

struct pair {
    struct block_table table;
    uint32_t sites[PLACES];
};

// Rising addresses: a full page of bytes, crowded pages, and lone blocks spans apart.
static uint64_t address_of(size_t place)
{
    if (place < 1000)
        return 0x10000fff + place;
    if (place < 2900)
        return 0x201fc000 + (place - 1000) * 24;
    return 0x7f0000000000 + (place - 2900) * 0x555550;
}

static void check_cursor(const struct pair *pair)
{
    struct block_cursor at = {.table = &pair->table};
    size_t live = 0;
    for (size_t place = 0; place < PLACES; place++) {
        if (!pair->sites[place])
            continue;
        assert_true(block_cursor_next(&at));
        assert_int_equal(at.address, address_of(place));
        assert_int_equal(at.block->site, pair->sites[place]);
        live++;
    }
    assert_false(block_cursor_next(&at));
    assert_int_equal(pair->table.count, live);
}

static void check_ranges(const struct pair *pair, uint64_t *seed)
{
    for (int i = 0; i < 200; i++) {
        size_t place = roll(seed, PLACES);
        uint64_t start = address_of(place) + roll(seed, 2);
        uint64_t end = start + roll(seed, UINT64_C(1) << roll(seed, 32)), first = end;
        for (; place < PLACES && first == end && address_of(place) < end; place++)
            if (pair->sites[place] && address_of(place) >= start)
                first = address_of(place);
        assert_int_equal(block_table_first_in(&pair->table, start, end), first);
    }
}

static void check_index(struct pair *pair)
{
    struct block_index index;
    block_index_build(&index, &pair->table);
    uint32_t number = 0;
    size_t last = PLACES;
    for (size_t place = 0; place + 1 < PLACES; place++) {
        if (pair->sites[place]) {
            last = place;
            number++;
            assert_true(block_index_may_hold(&index, address_of(place)));
        }
        uint64_t probes[] = {address_of(place), address_of(place + 1) - 1};
        for (size_t i = 0; i < COUNT_OF(probes); i++) {
            struct indexed_block found = block_index_at_or_before(&index, probes[i]);
            assert_int_equal(found.block ? found.block->site : 0, number ? pair->sites[last] : 0);
            assert_int_equal(found.address, number ? address_of(last) : 0);
            assert_int_equal(found.number, number ? number - 1 : 0);
        }
    }
    block_index_free(&index);
}

static void change(struct pair *pair, uint64_t *seed, unsigned percent_puts)
{
    size_t place = roll(seed, PLACES);
    uint32_t site = roll(seed, 100) < percent_puts ? 1 + (uint32_t)roll(seed, 1000) : 0;
    const struct block *found = block_table_find(&pair->table, address_of(place));
    assert_int_equal(found ? found->site : 0, pair->sites[place]);
    struct block old =
        site ? block_table_put(&pair->table, address_of(place), block_new(1, 0, site, 0))
             : block_table_take(&pair->table, address_of(place));
    assert_int_equal(old.site, pair->sites[place]);
    pair->sites[place] = site;
}

static void copies_behave_as_separate_arrays(void **state)
{
    (void)state;
    static struct pair pairs[COPIES];
    uint64_t seed = 1;
    for (unsigned step = 0; step < STEPS; step++) {
        struct pair *pair = &pairs[roll(&seed, COPIES)], *other = &pairs[roll(&seed, COPIES)];
        change(pair, &seed, step / 15000 % 2 ? 2 : 85);
        if (step % 500)
            continue;
        check_cursor(pair);
        check_ranges(pair, &seed);
        check_index(pair);
        if (other != pair) {
            block_table_free(&other->table);
            *other = *pair;
            other->table = block_table_copy(&pair->table);
        }
    }
    for (size_t i = 0; i < COPIES; i++) {
        check_cursor(&pairs[i]);
        block_table_free(&pairs[i].table);
    }
}

static void a_shared_page_with_no_live_block_is_dropped(void **state)
{
    (void)state;
    static struct pair pair;
    block_table_put(&pair.table, address_of(1), block_new(1, 0, 1, 0));
    block_table_take(&pair.table, address_of(1));
    struct block_table copy = block_table_copy(&pair.table);
    assert_int_equal(block_table_take(&pair.table, address_of(1)).site, 0);
    check_index(&pair);
    assert_int_equal(pair.table.spans.count, 0);
    block_table_free(&copy);
    block_table_free(&pair.table);
}

static void a_block_keeps_its_fields(void **state)
{
    (void)state;
    struct block block = block_new(UINT64_C(5) << 30 | 3, BLOCK_POOL, 7, 9);
    assert_int_equal(block.size, UINT64_C(5) << 30 | 3);
    assert_int_equal(block.flags, BLOCK_POOL);
    assert_int_equal(block.site, 7);
    assert_int_equal(block.born, 9);
    assert_int_equal(block_extent(&block), block.size);
    block.slack = 2;
    assert_int_equal(block_extent(&block), (UINT64_C(5) << 30) + 16);
}

static void memory_follows_the_live_blocks(void **state)
{
    (void)state;
    struct block_table table = {0};
    for (uint64_t address = 4096; address < UINT64_C(3000000) * 4096; address += 4096) {
        block_table_put(&table, address, block_new(8, 0, 2, 0));
        block_table_take(&table, address);
    }
    assert_true(table.spans.count < 3000000 / SPAN_LEAVES / 2);
    block_table_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_behave_as_separate_arrays),
        cmocka_unit_test(a_shared_page_with_no_live_block_is_dropped),
        cmocka_unit_test(a_block_keeps_its_fields),
        cmocka_unit_test(memory_follows_the_live_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
