// Owns many small allocations that all end together. All zeros is an empty store.
#ifndef TOOLS_REPORT_BASE_STORE_H
#define TOOLS_REPORT_BASE_STORE_H

#include <stddef.h>

#include "common/memory.h"

struct object_store {
    VECTOR(void *) chunks;
    char *next;
    size_t left;
};

// Zeroed, and aligned for pointers and 64-bit numbers.
void *object_store_new(struct object_store *store, size_t size) __attribute__((returns_nonnull));

// Copies `size` bytes and ends them with a zero.
char *object_store_text(struct object_store *store, const char *text, size_t size);

// Takes over a pointer from malloc, and returns it.
void *object_store_adopt(struct object_store *store, void *memory);

void object_store_free(struct object_store *store);

#endif
