// Threads that come and go make, resize and free each other's blocks, while the first one forks.
// Only lose() loses anything. Each process prints its pid and the blocks that it holds and has
// lost. Usage: storm SEED FORKS [abrupt]     An abrupt fork does not wait for the threads to be at
// rest.
#include "test/cases/case.h"

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/wait.h>

enum {
    THREADS = 4,
    SLOTS = 512,
    STEPS = 3000,
};

// A parent that the collector misses makes its child look lost.
struct parent {
    void *child;
};

static struct parent *_Atomic slots[SLOTS];
static atomic_long held, lost;
static pthread_rwlock_t at_rest = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

static size_t roll(uint64_t *seed, size_t sides)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (*seed >> 33) % sides;
}

// Now and then large enough for a mapping of its own.
static size_t some_size(uint64_t *seed)
{
    return sizeof(struct parent) + roll(seed, roll(seed, 50) ? 300 : 400000);
}

static NOINLINE struct parent *hold(struct parent *old, uint64_t *seed)
{
    size_t size = some_size(seed);
    struct parent *parent = old             ? realloc(old, size)
                            : roll(seed, 2) ? calloc(1, size)
                                            : memalign(64, size);
    CHECK(parent);
    if (!old) {
        parent->child = malloc(24);
        held += 2;
    }
    return parent;
}

static void release(struct parent *parent)
{
    if (!parent)
        return;
    free(parent->child);
    free(parent);
    held -= 2;
}

static NOINLINE void lose(void)
{
    keep(malloc(40));
    lost++;
}

static void *work(void *first_seed)
{
    uint64_t seed = (uintptr_t)first_seed;
    for (int i = 0; i < STEPS; i++) {
        pthread_rwlock_rdlock(&at_rest);
        struct parent *parent = atomic_exchange(&slots[roll(&seed, SLOTS)], NULL);
        if (roll(&seed, 4))
            parent = atomic_exchange(&slots[roll(&seed, SLOTS)], hold(parent, &seed));
        release(parent);
        if (!roll(&seed, 200))
            lose();
        pthread_rwlock_unlock(&at_rest);
    }
    return NULL;
}

static void finish(void)
{
    dprintf(STDOUT_FILENO, "%d %ld %ld\n", getpid(), held, lost);
    scrub();
    _exit(0);
}

int main(int argc, char **argv)
{
    CHECK(argc >= 3);
    uint64_t seed = strtoul(argv[1], NULL, 10);
    bool abrupt = argc > 3;
    mallopt(M_MMAP_THRESHOLD, 128 << 10); // and it stays there
    for (long forks = strtol(argv[2], NULL, 10); forks > 0; forks--) {
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; i++)
            CHECK(!pthread_create(&threads[i], NULL, work, (void *)roll(&seed, INT32_MAX)));
        usleep(roll(&seed, 3000));
        CHECK(abrupt || !pthread_rwlock_wrlock(&at_rest));
        if (fork() == 0)
            finish();
        CHECK(abrupt || !pthread_rwlock_unlock(&at_rest));
        for (int i = 0; i < THREADS; i++)
            CHECK(!pthread_join(threads[i], NULL));
        CHECK(wait(NULL) > 0);
    }
    finish();
}
