// Maps anonymous memory, and cuts, moves and replaces it. Each function leaves its own trace.
#include "test/cases/case.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>

static size_t page;
static char *volatile kept[16];

static inline __attribute__((always_inline)) char *map(void *where, size_t pages, int flags)
{
    char *start = mmap(where, pages * page, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    CHECK(start != MAP_FAILED);
    return start;
}

static NOINLINE void cut_in_the_middle(void)
{
    kept[0] = map(NULL, 10, 0);
    kept[1] = kept[0] + 5 * page;
    CHECK(munmap(kept[0] + 2 * page, 3 * page - 1) == 0);
}

static NOINLINE void unmap_two_at_once(void)
{
    char *start = map(NULL, 4, 0);
    map(start + 2 * page, 2, MAP_FIXED);
    CHECK(munmap(start, 4 * page) == 0);
}

static NOINLINE void before_growing(void)
{
    kept[2] = map(NULL, 3, 0);
}

static NOINLINE void grow(void)
{
    kept[2] = mremap(kept[2], 3 * page, 300 * page, MREMAP_MAYMOVE);
    CHECK(kept[2] != MAP_FAILED);
}

static NOINLINE void fail_to_grow(void)
{
    kept[3] = map(NULL, 6, 0);
    CHECK(mremap(kept[3], 2 * page, 4 * page, 0) == MAP_FAILED);
    CHECK(munmap(kept[3] + 1, page) < 0);
}

static NOINLINE void reserve(void)
{
    kept[4] = map(NULL, 20, 0);
}

static NOINLINE void overlay(void)
{
    keep(map(kept[4] + 5 * page, 5, MAP_FIXED));
    int file = open("/proc/self/exe", O_RDONLY);
    CHECK(mmap(kept[4], page, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0) == kept[4]);
    kept[4] += page;
}

static NOINLINE void lose(void)
{
    for (int i = 0; i < 3; i++)
        keep(map(NULL, 8, 0));
}

static NOINLINE void touch(void)
{
    kept[6] = memset(map(NULL, (32 << 20) / page, 0), 1, 32 << 20);
}

int main(void)
{
    page = (size_t)getpagesize();
    lose();
    cut_in_the_middle();
    unmap_two_at_once();
    before_growing();
    grow();
    fail_to_grow();
    reserve();
    overlay();
    touch();
    scrub();
    return 0;
}
