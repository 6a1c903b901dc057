// Inlined functions appear as frames of their own, both at the allocation and further out.
// The call ends the innermost inlined range, so its return address lies outside that range.
// expect: live inner 3 112
// expect: live left_branch 1 16
// expect: live right_branch 2 96
// stack: inner left_branch real_frame inlined_caller main
// stack: inner right_branch real_frame inlined_caller main
#include "case.h"

#define INLINED inline __attribute__((always_inline))

static INLINED void *inner(size_t size)
{
    return malloc(size);
}
static INLINED void left_branch(void)
{
    keep(inner(16));
}

static INLINED void right_branch(void)
{
    keep(inner(32));
    keep(inner(64));
}

static NOINLINE void real_frame(void)
{
    left_branch();
    right_branch();
}

static INLINED void inlined_caller(void)
{
    real_frame();
}

int main(void)
{
    puts("inlining");
    inlined_caller();
    scrub();
}
