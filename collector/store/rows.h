// Adding many rows to a table. SQLite takes them several times faster in batches.
#ifndef COLLECTOR_STORE_ROWS_H
#define COLLECTOR_STORE_ROWS_H

#include "collector/store/store.h"

// ADD_ROW(table, values...) has one value for each column. The table must be a literal, and text
// must last until rows_flush, which comes with a commit and must come before any other change
// to the table.
#define ADD_ROW(table, ...) rows_add(table, STORE_VALUES(__VA_ARGS__))

void rows_add(const char *table, const struct value *values, size_t count);
void rows_flush(void);

#endif
