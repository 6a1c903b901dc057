// A kept block and a lost one each have a PROT_NONE page in the middle and a pointer at both ends.
// The scan must step over the page and carry on behind it.
// expect: reachable keep_guarded 3 65600
// expect: definite lose_guarded 1 65536
// expect: indirect lose_guarded 2 64
#include "case.h"
#include <stdint.h>
#include <sys/mman.h>

enum {
    SIZE = 64 * 1024,
    WORDS = SIZE / sizeof(void *)
};

static void *volatile kept;

static NOINLINE void *allocate_guarded(void)
{
    void **block = calloc(1, SIZE);
    CHECK(block);
    block[0] = calloc(1, 32);
    block[WORDS - 1] = calloc(1, 32);

    uintptr_t page_size = getpagesize();
    uintptr_t guard = (uintptr_t)&block[WORDS / 2] & -page_size;
    CHECK(mprotect((void *)guard, page_size, PROT_NONE) == 0);
    return block;
}

static NOINLINE void keep_guarded(void)
{
    kept = allocate_guarded();
}

static NOINLINE void lose_guarded(void)
{
    keep(allocate_guarded());
}

int main(void)
{
    puts("starting");
    keep_guarded();
    lose_guarded();
    scrub();
    return 0;
}
