// Threads with PTHREAD_STACK_MIN stacks allocate with 6 KiB of the stack already in use.
// There is no room for a large unwinder frame or for large thread-local buffers.
// build: -O2 -g -Wl,-z,now
// expect: reachable allocate_kept 8 512
// stack: allocate_kept use_stack worker
#include "case.h"
#include <limits.h>
#include <pthread.h>

enum {
    THREADS = 8
};

static void *kept[THREADS];

static NOINLINE void allocate_kept(void **slot)
{
    *slot = calloc(1, 64);
    CHECK(*slot);
}

static NOINLINE void use_stack(void **slot)
{
    char buffer[6 * 1024] = {0};
    allocate_kept(slot);
    keep(buffer);
}

static NOINLINE void *worker(void *slot)
{
    use_stack(slot);
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    pthread_attr_t attributes;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN) == 0);
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], &attributes, worker, &kept[i]) == 0);
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
    puts("done");
    return 0;
}
