// Address ranges that may nest or overlap: add them all, sort once, then search.
// All zeros is an empty table.
#ifndef COMMON_SYMBOLS_RANGE_TABLE_H
#define COMMON_SYMBOLS_RANGE_TABLE_H

#include "common/memory.h"

#include <stdint.h>

struct range {
    uint64_t start, end;
    uint32_t value;
    uint32_t back; // distance to the nearest earlier range that covers `start`, or 0
};

struct range_table {
    VECTOR(struct range) ranges;
};

void range_table_add(struct range_table *table, uint64_t start, uint64_t end, uint32_t value);
void range_table_sort(struct range_table *table);
void range_table_free(struct range_table *table);

// Go through the ranges that cover an address, from the one that starts last; NULL ends them.
const struct range *range_table_find(const struct range_table *table, uint64_t address);
const struct range *range_table_next(const struct range *range, uint64_t address);

#endif
