// A lost cycle has one definitely lost block, unless another lost block points into it.
// expect: definite ring 1 16
// expect: indirect ring 4 64
// expect: definite points_to_itself 1 16
// expect: indirect entered_ring 3 48
// expect: definite entrance 1 16
#include "case.h"

static inline __attribute__((always_inline)) void **make_ring(int count)
{
    void **first = calloc(2, 8), **last = first;
    while (--count)
        last = *last = calloc(2, 8);
    *last = first;
    keep(last);
    return last;
}

static NOINLINE void ring(void)
{
    make_ring(5);
}

static NOINLINE void points_to_itself(void)
{
    make_ring(1);
}

static NOINLINE void *entered_ring(void)
{
    return make_ring(3);
}

static NOINLINE void entrance(void *target)
{
    void **block = calloc(2, 8);
    *block = target;
    keep(block);
}

int main(void)
{
    ring();
    points_to_itself();
    entrance(entered_ring());
    scrub();
    return 0;
}
