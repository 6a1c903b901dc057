// Inserting rows in batches.
#include "collector/store/connection.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIZES = 6, // of statement: one row, two, four and so on
    BATCH_ROWS = 1 << (SIZES - 1),
};

struct batch {
    const char *table;
    size_t columns;
    char *sql[SIZES]; // kept for good since its address names the statement
    VECTOR(struct value) values;
};

static VECTOR(struct batch) batches;

// A conflict ends the collector anyway. With OR FAIL, SQLite keeps no journal for the statement.
static char *insert_sql(const char *table, size_t columns, size_t rows)
{
    VECTOR(char) list = {0};
    for (size_t i = 0; i < rows * columns; i++)
        for (const char *c = i % columns ? ",?" : i ? "),(?" : "(?"; *c; c++)
            VECTOR_PUSH(&list, *c);
    char *sql = xformat("INSERT OR FAIL INTO %s VALUES %.*s)", table, (int)list.count, list.items);
    free(list.items);
    return sql;
}

static struct batch *batch_for(const char *table, size_t columns)
{
    for (size_t i = 0; i < batches.count; i++)
        if (batches.items[i].table == table)
            return &batches.items[i];
    struct batch batch = {.table = table, .columns = columns};
    for (int size = 0; size < SIZES; size++)
        batch.sql[size] = insert_sql(table, columns, (size_t)1 << size);
    VECTOR_PUSH(&batches, batch);
    return &batches.items[batches.count - 1];
}

static void insert(struct batch *batch)
{
    size_t done = 0;
    for (int size = SIZES; size-- > 0;) {
        size_t count = batch->columns << size;
        if (batch->values.count - done >= count) {
            connection_run(batch->sql[size], batch->values.items + done, count);
            done += count;
        }
    }
    batch->values.count = 0;
}

void connection_add_row(const char *table, const struct value *values, size_t count)
{
    struct batch *batch = batch_for(table, count);
    VECTOR_RESERVE(&batch->values, BATCH_ROWS * count);
    memcpy(batch->values.items + batch->values.count, values, count * sizeof *values);
    batch->values.count += count;
    if (batch->values.count == BATCH_ROWS * count)
        insert(batch);
}

void connection_flush(void)
{
    for (size_t i = 0; i < batches.count; i++)
        insert(&batches.items[i]);
}
