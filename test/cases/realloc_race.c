// Threads resize each other's blocks in one arena. A moving realloc releases the old address
// before it returns, and another thread may be given that address in between.
// expect: reachable allocate_kept 20000 22080000
// expect: live resize_shared 0 0
#include "case.h"
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>

enum {
    THREADS = 4,
    KEPT = 5000,
    PASSES = 8,
    SIZE = 1104
};

static void *_Atomic mailbox;
static void *kept[THREADS][KEPT];

static NOINLINE void resize_shared(size_t size)
{
    void *block = realloc(atomic_exchange(&mailbox, NULL), size);
    CHECK(block);
    free(atomic_exchange(&mailbox, block));
}

static NOINLINE void allocate_kept(void **slot)
{
    *slot = malloc(SIZE);
    CHECK(*slot);
}

static void *worker(void *argument)
{
    void **slots = argument;
    for (int i = 0; i < KEPT; i++) {
        for (int pass = 0; pass < PASSES; pass++)
            resize_shared(SIZE << (pass % 4));
        allocate_kept(&slots[i]);
    }
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    mallopt(M_ARENA_MAX, 1);
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, worker, kept[i]) == 0);
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
    free(mailbox);
    puts("done");
    return 0;
}
