// Seeded random numbers for property tests.
#ifndef TEST_UNIT_DICE_H
#define TEST_UNIT_DICE_H

#include "common/hash.h"

// A number below `sides`. The same seed gives the same sequence.
static inline uint64_t roll(uint64_t *seed, uint64_t sides)
{
    return hash_pair(++*seed, 0x5eed) % sides;
}

#endif
