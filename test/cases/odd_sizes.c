// Empty blocks count, refused sizes do not, and a block may be larger than 4 GiB.
// expect: definite lose_empty 3 0
// expect: reachable hold_empty 1 0
// expect: live refused 0 0
// expect: reachable huge 1 5368709120
// expect: reachable behind_huge 1 11
// expect: possible last_byte 1 13
// expect: definite past_the_end 1 17
#include "case.h"
#include <errno.h>
#include <malloc.h>
#include <stdint.h>

static void *volatile held[4];
static volatile size_t most = SIZE_MAX, none;

static NOINLINE void lose_empty(void)
{
    keep(malloc(none));
    keep(calloc(none, 8));
    keep(memalign(64, none));
}

static NOINLINE void hold_empty(void)
{
    held[0] = realloc(NULL, none);
}

static NOINLINE void refused(void)
{
    void *block;
    CHECK(!malloc(most) && errno == ENOMEM && !malloc(most / 2) && !calloc(most / 2, 4));
    CHECK(!pvalloc(most) && !valloc(most) && !aligned_alloc(64, most - 63));
    CHECK(!reallocarray(held[0], most / 2 + 2, 2) && !realloc(held[0], most));
    CHECK(posix_memalign(&block, 64, most) == ENOMEM && posix_memalign(&block, 3, 8) == EINVAL);
}

static NOINLINE void behind_huge(void **slot)
{
    *slot = malloc(11);
}

static NOINLINE void huge(void)
{
    held[1] = malloc((size_t)5 << 30);
    CHECK(held[1]);
}

static NOINLINE void last_byte(void)
{
    held[2] = (char *)malloc(13) + 12;
}

static NOINLINE void past_the_end(void)
{
    held[3] = (char *)malloc(17) + 17;
}

int main(void)
{
    lose_empty();
    hold_empty();
    refused();
    huge();
    behind_huge((void **)held[1] + ((size_t)5 << 27) - 1);
    last_byte();
    past_the_end();
    scrub();
    return 0;
}
