// A thread of thrd_create's gives its result, and is scanned when its stack overflows.
// exit: 139
// expect: definite finish 1 48
// expect: reachable overflow 1 64
#include "case.h"

#include <threads.h>

static NOINLINE int finish(void *unused)
{
    keep(unused);
    keep(malloc(48));
    return -7;
}

static NOINLINE int recurse(int depth)
{
    char room[256] = "";
    keep(room);
    return recurse(depth + 1) + room[0];
}

static NOINLINE int overflow(void *unused)
{
    void *volatile block = malloc(64);
    return recurse(0) + (block == unused);
}

int main(void)
{
    thrd_t thread;
    int result;
    CHECK(thrd_create(&thread, finish, NULL) == thrd_success);
    CHECK(thrd_join(thread, &result) == thrd_success && result == -7);
    CHECK(thrd_create(&thread, overflow, NULL) == thrd_success);
    return thrd_join(thread, NULL);
}
