// Starts the unwinder in a test program, without the allocator.
#ifndef TEST_UNWIND_SETUP_H
#define TEST_UNWIND_SETUP_H

#include <stdlib.h>
#include <sys/mman.h>

#include "unwind/unwind.h"

static inline void *zeroed_pages(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        abort();
    return pages;
}

static inline void start_unwinder(unsigned depth)
{
    unwind_init(zeroed_pages(unwind_memory_size()), depth, 1);
}

static inline struct unwind_trace *new_trace(unsigned depth)
{
    return zeroed_pages(unwind_trace_size(depth));
}

static inline uint64_t walk_from(struct unwind_trace *trace, struct unwind_start start)
{
    return unwind_walk(trace, start.pc, start.sp, start.fp);
}

#endif
