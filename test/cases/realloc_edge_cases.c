// A resized block belongs to the call that last resized it. A size of zero frees the block, and a
// failed call leaves it with its old size and stack.
// expect: live from_null 1 11
// expect: live first_owner 0 0
// expect: live grow 1 300000
// expect: live shrink 1 13
// expect: live resize_to_zero 0 0
// expect: live survivor 1 17
// expect: live fail_to_grow 0 0
#include "case.h"
#include <stdint.h>
#include <string.h>

static NOINLINE void *first_owner(size_t size)
{
    void *block = malloc(size);
    keep(block);
    return block;
}

static NOINLINE void *survivor(void)
{
    char *block = malloc(17);
    CHECK(block);
    strcpy(block, "intact");
    return block;
}

static NOINLINE void from_null(void *null)
{
    keep(realloc(null, 11));
}
static NOINLINE void grow(void *block)
{
    keep(realloc(block, 300000));
}
static NOINLINE void shrink(void *block)
{
    keep(realloc(block, 13));
}
static NOINLINE void resize_to_zero(void *block)
{
    CHECK(!realloc(block, 0));
}
static NOINLINE void fail_to_grow(void *block)
{
    CHECK(!realloc(block, PTRDIFF_MAX / 2));
}

static NOINLINE void run(void)
{
    char *block = survivor();
    fail_to_grow(block);
    from_null(NULL);
    grow(first_owner(40));
    shrink(first_owner(900));
    resize_to_zero(first_owner(200));
    CHECK(strcmp(block, "intact") == 0);
}

int main(void)
{
    puts("resizing");
    run();
    scrub();
}
