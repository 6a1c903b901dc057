/* Uses all of memleak.h, and prints whether the library is there. This is C89, and C++ too. */
#include "preload/memleak.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#define NOINLINE __attribute__((noinline))

enum {
    SLOT = 64,
    ARENA = 1 << 16
};

struct arena {
    char *base;
    size_t used;
};

static char static_memory[ARENA];
static struct arena lasting, fixed;
static void *volatile kept[10];
static void *volatile sink;

static NOINLINE void *take(struct arena *arena, size_t size)
{
    void *block = arena->base + (arena->used += SLOT);
    memleak_pool_alloc(block, size);
    return block;
}

static NOINLINE void keep_and_lose(void)
{
    volatile int i; /* keeps the loop one call */
    for (i = 0; i < 10; i++)
        kept[i] = take(&lasting, 40);
    sink = take(&lasting, 41);
    sink = take(&fixed, 42);
    *(void *volatile *)sink = malloc(43);
    sink = take(&lasting, 44);
    memleak_pool_free(sink);
    sink = NULL;
}

static NOINLINE void fill(void *base)
{
    struct arena arena;
    arena.base = (char *)base;
    for (arena.used = 0; arena.used < ARENA - SLOT;)
        sink = take(&arena, 50);
    sink = NULL;
}

/* An arena's blocks go with it, in each of three ways. */
static void *use_and_drop_arenas(void *unused)
{
    int i;
    for (i = 0; i < 20; i++) {
        void *memory = malloc(ARENA);
        fill(memory);
        free(memory);
        memory = mmap(NULL, ARENA, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        fill(memory);
        munmap(memory, ARENA);
    }
    fill(static_memory);
    memleak_pool_reset(static_memory, ARENA);
    return unused;
}

static NOINLINE void make_singleton(void)
{
    sink = malloc(60);
    *(void *volatile *)sink = malloc(61);
    memleak_intended(sink);
    sink = NULL;
}

static NOINLINE void wipe_stack(void)
{
    volatile char dead[4096];
    size_t i;
    for (i = 0; i < sizeof dead; i++)
        dead[i] = 0;
}

int main(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, use_and_drop_arenas, NULL) || pthread_join(thread, NULL))
        return 1;
    lasting.base = (char *)calloc(1, ARENA);
    fixed.base = static_memory;
    keep_and_lose();
    make_singleton();
    wipe_stack();
    memleak_snapshot();
    memleak_pool_free(kept[0]);
    return puts(memleak_is_loaded() ? "recorded" : "alone") < 0;
}
