// Four thousand short threads each keep one block, and one in eight also loses one.
// Per-thread state must be flushed and recycled when a thread ends.
// expect: reachable allocate_kept 4000 128000
// expect: definite leak_in_thread 500 24000
// stack: leak_in_thread leaking_worker
#include "case.h"
#include <pthread.h>

enum {
    BATCHES = 500,
    THREADS = 8
};

static void *kept[BATCHES][THREADS];

static NOINLINE void allocate_kept(void **slot)
{
    *slot = calloc(1, 32);
    CHECK(*slot);
}

static NOINLINE void leak_in_thread(void)
{
    keep(malloc(48));
}

static NOINLINE void *tidy_worker(void *slot)
{
    allocate_kept(slot);
    return NULL;
}

static NOINLINE void *leaking_worker(void *slot)
{
    allocate_kept(slot);
    leak_in_thread();
    scrub();
    return NULL;
}

int main(void)
{
    pthread_attr_t attributes;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstacksize(&attributes, 256 * 1024) == 0);
    for (int batch = 0; batch < BATCHES; batch++) {
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; i++) {
            void *(*worker)(void *) = i == 0 ? leaking_worker : tidy_worker;
            CHECK(pthread_create(&threads[i], &attributes, worker, &kept[batch][i]) == 0);
        }
        for (int i = 0; i < THREADS; i++)
            CHECK(pthread_join(threads[i], NULL) == 0);
    }
    puts("done");
    return 0;
}
