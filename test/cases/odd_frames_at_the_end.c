// Stacks pass calls that never return and end their function, cold parts, and a frame larger than
// the unwinder's usual rule can describe.
// expect: definite last_words 1 24
// stack: last_words never_returns rarely large_frame main
#include "case.h"

static volatile int yes = 1;

static NOINLINE void last_words(void)
{
    keep(malloc(24));
}

static NOINLINE __attribute__((noreturn, cold)) void never_returns(void)
{
    last_words();
    scrub();
    exit(0);
}

static NOINLINE void rarely(void)
{
    if (__builtin_expect(yes, 0))
        never_returns();
    puts("usual");
}

static NOINLINE void large_frame(void)
{
    char room[3 << 20];
    keep(room);
    rarely();
    keep(room);
}

int main(void)
{
    large_frame();
    return 1;
}
