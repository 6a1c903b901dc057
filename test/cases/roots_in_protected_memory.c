// A pointer still counts once its page is protected, in a file's mapping, and in memory from sbrk.
// expect: reachable in_data 1 1
// expect: reachable in_private 2 4
// expect: reachable in_shared 1 3
// expect: reachable in_file 2 8
// expect: reachable in_break 1 5
// expect: reachable in_block 1 6
// expect: definite unmapped 1 7
#define _GNU_SOURCE
#include "case.h"
#include <sys/mman.h>

enum {
    PAGE = 65536
};

#define STORE(name, size)                                                                          \
    static NOINLINE void *name(void *page, int protection)                                         \
    {                                                                                              \
        *(void *volatile *)page = malloc(size);                                                    \
        CHECK(protection < 0 || mprotect(page, PAGE, protection) == 0);                            \
        return page;                                                                               \
    }

STORE(in_data, 1)
STORE(in_private, 2)
STORE(in_shared, 3)
STORE(in_file, 4)
STORE(in_break, 5)
STORE(in_block, 6)
STORE(unmapped, 7)

static _Alignas(PAGE) char data[PAGE] = {1};
static void *volatile held;

static void *map(int flags, int fd)
{
    CHECK(fd < 0 || ftruncate(fd, PAGE) == 0);
    return mmap(NULL, PAGE, PROT_READ | PROT_WRITE, fd < 0 ? flags | MAP_ANONYMOUS : flags, fd, 0);
}

int main(void)
{
    in_data(data, PROT_READ);
    in_private(map(MAP_PRIVATE, -1), PROT_READ);
    in_private(map(MAP_PRIVATE, -1), PROT_NONE);
    in_shared(map(MAP_SHARED, -1), PROT_READ);
    in_file(map(MAP_PRIVATE, memfd_create("private", 0)), PROT_READ);
    in_file(map(MAP_SHARED, memfd_create("shared", 0)), -1);
    in_break(sbrk(PAGE), -1);
    held = in_block(aligned_alloc(PAGE, PAGE), PROT_NONE);
    CHECK(munmap(unmapped(map(MAP_PRIVATE, -1), -1), PAGE) == 0);
    scrub();
    return 0;
}
