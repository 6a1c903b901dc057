// Usage: endless_stacks COUNT. Allocates and frees from COUNT stacks that are all new, on two
// threads, while others fill their lanes from one stack, and blocks are kept in every way that must
// not lose them their stacks. A kept block's size spells its stack: bit N is set if the Nth turn
// from the outside is to the right.
// Prints the pid and waits for a line at the start and at the end. Link it with slow_valloc.c.
#include "test/cases/case.h"

#include <malloc.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/wait.h>

enum {
    KEPT_TURNS = 12,
    KEPT_EACH = 50,
    NEW_TURNS = 40,
    HURRIED_THREADS = 2
};

extern sem_t valloc_entered, valloc_may_return;

static void *volatile kept[4 * KEPT_EACH];
static void *volatile sink;
static long count;
static atomic_bool is_over;

static void *descend(size_t path, int turns, size_t size);

static NOINLINE void *left(size_t path, int turns, size_t size)
{
    void *block = descend(path, turns, size);
    __asm__ volatile("nop" ::: "memory");
    return block;
}

static NOINLINE void *right(size_t path, int turns, size_t size)
{
    void *block = descend(path, turns, size);
    __asm__ volatile("" ::: "memory");
    return block;
}

static NOINLINE void *descend(size_t path, int turns, size_t size)
{
    void *block = turns ? (path & 1 ? right : left)(path >> 1, turns - 1, size) : malloc(size);
    __asm__ volatile("" ::: "memory");
    return block;
}

static NOINLINE void keep_some(size_t round)
{
    for (size_t i = round * KEPT_EACH; i < (round + 1) * KEPT_EACH; i++)
        kept[i] = descend(1 + 19 * i, KEPT_TURNS, 1 + 19 * i);
}

static NOINLINE void *churn(void *seed)
{
    for (long i = 0; i < count / 4; i++)
        free(descend(((size_t)seed + (size_t)i) * 0x9e3779b97f4a7c15U >> 24, NEW_TURNS, 8));
    return NULL;
}

static NOINLINE void *hurry(void *unused)
{
    while (!is_over)
        free(malloc(16));
    return unused;
}

static NOINLINE void *stand_still_in_valloc(void *unused)
{
    sink = valloc(4096);
    __asm__ volatile("" ::: "memory");
    return unused;
}

static void pause_for_the_test(void)
{
    printf("%d\n", getpid());
    fflush(stdout);
    getchar();
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    count = atol(argv[1]);
    pause_for_the_test();

    // Only the child has these in the end.
    int ends[2];
    char byte;
    keep_some(0);
    CHECK(pipe(ends) == 0);
    pid_t child = fork();
    if (child == 0) {
        keep_some(1);
        close(ends[1]);
        _exit(read(ends[0], &byte, 1) != 1);
    }
    for (size_t i = 0; i < KEPT_EACH; i++)
        free(kept[i]), kept[i] = NULL;

    pthread_t slow, other, hurried[HURRIED_THREADS];
    CHECK(pthread_create(&slow, NULL, stand_still_in_valloc, NULL) == 0);
    CHECK(sem_wait(&valloc_entered) == 0);
    for (size_t i = 0; i < HURRIED_THREADS; i++)
        CHECK(pthread_create(&hurried[i], NULL, hurry, NULL) == 0);
    for (size_t round = 2; round < 4; round++) {
        // The same stacks are used, forgotten, and used again.
        for (volatile int pass = 0; pass < 2; pass++) {
            keep_some(round);
            if (pass)
                continue;
            for (size_t i = round * KEPT_EACH; i < (round + 1) * KEPT_EACH; i++)
                free(kept[i]), kept[i] = NULL;
            CHECK(pthread_create(&other, NULL, churn, (void *)(round << 32)) == 0);
            churn((void *)(round << 40));
            CHECK(pthread_join(other, NULL) == 0);
        }
    }
    is_over = true;
    for (size_t i = 0; i < HURRIED_THREADS; i++)
        CHECK(pthread_join(hurried[i], NULL) == 0);
    CHECK(sem_post(&valloc_may_return) == 0 && pthread_join(slow, NULL) == 0);
    int status;
    CHECK(write(ends[1], "", 1) == 1 && waitpid(child, &status, 0) == child && status == 0);
    pause_for_the_test();
    return 0;
}
