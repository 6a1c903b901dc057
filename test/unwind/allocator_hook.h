// Makes a preloaded test library call on_allocation, and tell the unwinder of what is freed.
#ifndef TEST_UNWIND_ALLOCATOR_HOOK_H
#define TEST_UNWIND_ALLOCATOR_HOOK_H

#include <fcntl.h>

#include "test/unwind/setup.h"

#define THREAD_LOCAL static __thread __attribute__((tls_model("initial-exec")))

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);

static void on_allocation(struct unwind_start caller);

// The file named by COUNTS, to which each process appends a line.
static inline int open_counts(void)
{
    const char *path = getenv("COUNTS");
    return path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;
}

void *malloc(size_t size)
{
    on_allocation(UNWIND_CALLER());
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    on_allocation(UNWIND_CALLER());
    return __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    on_allocation(UNWIND_CALLER());
    return __libc_realloc(block, size);
}

void free(void *block)
{
    unwind_loader_freed(block);
    __libc_free(block);
}

#endif
