// The program fills a lowered RLIMIT_AS, allocates once more from a new stack, and exits while
// still out of memory. Failed calls must record nothing, and a failed realloc keeps its block.
// expect: definite leak_before_limit 1 48
// expect: reachable allocate_when_full 1 64
// expect: live fail_to_allocate 0 0
#include "case.h"
#include <errno.h>
#include <sys/resource.h>

enum {
    MIB = 1 << 20,
    MAX_FILLERS = 1024
};

static void *volatile fillers[MAX_FILLERS], *volatile kept;

static NOINLINE void leak_before_limit(void)
{
    keep(malloc(48));
}

static void limit_growth(rlim_t bytes)
{
    unsigned long pages;
    FILE *statm = fopen("/proc/self/statm", "r");
    CHECK(statm && fscanf(statm, "%lu", &pages) == 1 && fclose(statm) == 0);
    rlim_t limit = pages * getpagesize() + bytes;
    CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit}) == 0);
}

static NOINLINE void fill(void)
{
    int count = 0;
    for (size_t size = MIB; size >= 4096; size /= 16)
        while (count < MAX_FILLERS && (fillers[count] = malloc(size)))
            count++;
}

static NOINLINE void allocate_when_full(void)
{
    kept = malloc(64);
    CHECK(kept);
}

static NOINLINE void fail_to_allocate(void)
{
    void *volatile result = malloc(256 * MIB);
    CHECK(result == NULL && errno == ENOMEM);
    result = realloc(kept, 256 * MIB);
    CHECK(result == NULL && errno == ENOMEM);
}

int main(void)
{
    puts("starting");
    leak_before_limit();
    scrub();
    void *spare = malloc(64);
    keep(spare);

    limit_growth(32 * MIB);
    fill();
    free(spare);
    allocate_when_full();
    fail_to_allocate();
    return 0;
}
