// Each aligned allocator is recorded with the size asked for and keeps its alignment.
// A refused posix_memalign records nothing, whatever its result variable holds.
// expect: live with_aligned_alloc 1 192
// expect: live with_memalign 1 70
// expect: live with_posix_memalign 1 90
// expect: live with_valloc 1 110
// expect: live bad_alignment 0 0
// expect: live all_freed 0 0
#include "case.h"
#include <errno.h>
#include <malloc.h>
#include <stdint.h>

static NOINLINE void check(void *block, size_t alignment, size_t size)
{
    CHECK(block && (uintptr_t)block % alignment == 0);
    CHECK(malloc_usable_size(block) >= size);
}

static NOINLINE void with_aligned_alloc(void)
{
    check(aligned_alloc(64, 192), 64, 192);
}
static NOINLINE void with_memalign(void)
{
    check(memalign(256, 70), 256, 70);
}
static NOINLINE void with_valloc(void)
{
    check(valloc(110), getpagesize(), 110);
}

static NOINLINE void with_posix_memalign(void)
{
    void *block;
    CHECK(posix_memalign(&block, 1024, 90) == 0);
    check(block, 1024, 90);
}

static NOINLINE void bad_alignment(void)
{
    void *block = &block;
    CHECK(posix_memalign(&block, 24, 50) == EINVAL);
}

static NOINLINE void all_freed(void)
{
    void *blocks[] = {aligned_alloc(32, 64), memalign(128, 10), valloc(10)};
    keep(blocks);
    for (int i = 0; i < 3; i++)
        free(blocks[i]);
}

int main(void)
{
    puts("aligning");
    with_aligned_alloc();
    with_memalign();
    with_posix_memalign();
    with_valloc();
    bad_alignment();
    all_freed();
    scrub();
}
