// The hash map and the range set, against flat arrays.
#include "collector/heap/ranges.h"
#include "common/map.h"
#include "test/unit/dice.h"
#include "test/unit/unit.h"

enum {
    SIZE = 300,
    STEPS = 20000
};

static void a_map_holds_what_was_put_in_it(void **state)
{
    (void)state;
    struct map map = {0};
    uint64_t model[SIZE] = {0}, seed = 1;
    for (int step = 0; step < STEPS; step++) {
        uint64_t key = roll(&seed, SIZE);
        model[key] = roll(&seed, 3);
        if (model[key])
            *map_slot(&map, key << 20) = model[key];
        else
            map_remove(&map, key << 20);
        size_t count = 0;
        for (key = 0; key < SIZE; key++) {
            assert_int_equal(map_get(&map, key << 20), model[key]);
            count += model[key] != 0;
        }
        assert_int_equal(map.count, count);
    }
    map_free(&map);
}

static void a_map_retains_the_values_whose_bits_are_set(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (size_t count = 0; count < 10 * (size_t)SIZE; count += 1 + count / 8) {
        struct map map = {0};
        uint8_t bits[SIZE];
        for (size_t i = 0; i < SIZE; i++)
            bits[i] = (uint8_t)roll(&seed, 256);
        for (uint64_t i = 0; i < count; i++)
            *map_slot(&map, hash_pair(i, count)) = (i + 1) << 32 | i % SIZE;
        map_retain(&map, bits);
        size_t kept = 0;
        for (uint64_t i = 0; i < count; i++) {
            bool stays = bits[i % SIZE / 8] >> i % SIZE % 8 & 1;
            assert_int_equal(map_get(&map, hash_pair(i, count)),
                             stays ? (i + 1) << 32 | i % SIZE : 0);
            kept += stays;
        }
        assert_int_equal(map.count, kept);
        map_free(&map);
    }
}

static void later_ranges_cut_earlier_ones(void **state)
{
    (void)state;
    struct ranges ranges = {0};
    uint64_t model[SIZE] = {0}, seed = 2;
    for (int step = 0; step < STEPS / 4; step++) {
        uint64_t start = roll(&seed, SIZE - 40), end = start + roll(&seed, 40);
        uint64_t value = roll(&seed, 3);
        ranges_set(&ranges, start, end, value);
        for (uint64_t address = 0; address < SIZE; address++) {
            model[address] = address >= start && address < end ? value : model[address];
            const struct range *found = ranges_find(&ranges, address);
            assert_int_equal(found ? found->value : 0, model[address]);
        }
    }
    ranges_free(&ranges);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_holds_what_was_put_in_it),
        cmocka_unit_test(a_map_retains_the_values_whose_bits_are_set),
        cmocka_unit_test(later_ranges_cut_earlier_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
