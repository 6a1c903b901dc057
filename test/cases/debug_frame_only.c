// The program's functions have no frame pointers and no .eh_frame entries. Their unwind rules are
// only in .debug_frame, which is not loaded into memory.
// build: -O2 -g -fomit-frame-pointer -fno-asynchronous-unwind-tables -fno-unwind-tables
// expect: live outermost 1 48
// stack: innermost middle outermost main
#include "case.h"

static NOINLINE void innermost(void)
{
    keep(malloc(48));
}

static NOINLINE void middle(void)
{
    char frame[300] = {0};
    keep(frame);
    innermost();
    keep(frame);
}

static NOINLINE void outermost(void)
{
    char frame[100] = {0};
    keep(frame);
    middle();
    keep(frame);
}

int main(void)
{
    puts("unwinding");
    outermost();
    scrub();
}
