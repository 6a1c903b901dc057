// The blocks that a program declares through memleak.h.
#ifndef PRELOAD_ALLOC_POOLS_H
#define PRELOAD_ALLOC_POOLS_H

#include <stdbool.h>
#include <stddef.h>

extern _Atomic bool pools_declared __attribute__((visibility("hidden")));

// Takes back all that start in the range, once recorder_active has returned true.
void pools_clear(const void *start, size_t size);

#endif
