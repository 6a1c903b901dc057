// Threads that do nothing but allocate 20 frames deep; one block in 16 is freed by another thread.
// Usage: churn THREADS ALLOCATIONS_PER_THREAD
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEPTH = 20,
    HELD = 4096,
    MAX_THREADS = 64
};

static void *_Atomic passed[HELD];
static long rounds;

static __attribute__((noipa)) void *descend(int depth, size_t size)
{
    void *block = depth ? descend(depth - 1, size) : malloc(size);
    __asm__ volatile("" : : "r"(block) : "memory");
    return block;
}

static void *work(void *seed)
{
    void *held[HELD] = {0};
    unsigned long state = (unsigned long)seed;
    for (long i = 0; i < rounds; i++) {
        state = state * 6364136223846793005UL + 1442695040888963407UL;
        size_t slot = (state >> 40) % HELD;
        void *old = held[slot];
        held[slot] = descend(DEPTH, 16 + (state >> 56));
        free(i % 16 ? old : atomic_exchange(&passed[slot], old));
    }
    for (size_t slot = 0; slot < HELD; slot++)
        free(held[slot]);
    return NULL;
}

int main(int argc, char **argv)
{
    long count = argc == 3 ? atol(argv[1]) : 0;
    if (count < 1 || count > MAX_THREADS) {
        fputs("usage: churn THREADS ALLOCATIONS_PER_THREAD\n", stderr);
        return 2;
    }
    rounds = atol(argv[2]);
    pthread_t threads[MAX_THREADS];
    for (long i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, work, (void *)(i + 1));
    for (long i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    printf("%ld\n", count * rounds);
    return 0;
}
