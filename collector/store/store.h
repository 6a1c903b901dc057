// Writing to the database. A statement opens a transaction if none is open, and an error ends the
// collector through run_fail, so that a heap shot is stored whole or not at all.
#ifndef COLLECTOR_STORE_STORE_H
#define COLLECTOR_STORE_STORE_H

#include "common/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

// Creates the database for run.options. `message` is as for database_create.
bool store_open(pid_t pid, char *message, size_t message_size);
const char *store_path(void);

void store_commit(void);

// Marks the recording as finished, or as given up for a reason, and closes it.
void store_close(void);
void store_abandon(const char *reason);

struct value {
    enum {
        VALUE_NULL,
        VALUE_INTEGER,
        VALUE_REAL,
        VALUE_TEXT,
        VALUE_BLOB
    } type;
    int64_t integer; // or a blob's size
    double real;
    const void *bytes;
};

static inline struct value integer(uint64_t number)
{
    return (struct value){.type = VALUE_INTEGER, .integer = (int64_t)number};
}

static inline struct value integer_if(bool known, uint64_t number)
{
    return known ? integer(number) : (struct value){.type = VALUE_NULL};
}

// NULL for zero.
static inline struct value optional(uint64_t number)
{
    return integer_if(number, number);
}

static inline struct value real(double number)
{
    return (struct value){.type = VALUE_REAL, .real = number};
}

// NULL for a null pointer.
static inline struct value text(const char *string)
{
    return (struct value){.type = string ? VALUE_TEXT : VALUE_NULL, .bytes = string};
}

static inline struct value blob(const void *bytes, size_t size)
{
    return (struct value){.type = bytes ? VALUE_BLOB : VALUE_NULL, (int64_t)size, .bytes = bytes};
}

#define STORE_VALUES(...)                                                                          \
    (struct value[]){__VA_ARGS__}, sizeof((struct value[]){__VA_ARGS__}) / sizeof(struct value)

// STORE(sql, values...) runs a statement. The SQL must stay at its address: it is prepared once.
#define STORE(sql, ...) store_run(sql, STORE_VALUES(__VA_ARGS__))

void store_run(const char *sql, const struct value *values, size_t count);

#endif
