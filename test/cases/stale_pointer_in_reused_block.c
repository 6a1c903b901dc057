// A freed block comes back from malloc with its old contents. A pointer that the new owner never
// wrote must not hide a leak, which takes wiping blocks or knowing which bytes were written.
// expect: definite forgotten_child 1 48
// expect: reachable new_owner 1 96
#include "case.h"

static void *volatile held;

static NOINLINE void forgotten_child(void **slot)
{
    *slot = calloc(1, 48);
}
static NOINLINE void new_owner(void)
{
    held = malloc(96);
}

static NOINLINE void old_owner(void)
{
    void **block = malloc(96);
    CHECK(block);
    forgotten_child(&block[8]);
    free(block);
}

int main(void)
{
    puts("reusing");
    old_owner();
    new_owner();
    scrub();
}
