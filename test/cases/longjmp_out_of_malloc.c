// A timer's handler jumps out of whatever it interrupts, again and again. The allocator is only
// asked for what it refuses at once, so nothing but memleak's own work is cut short.
// expect: definite leak 1 72
// stack: leak main
#include "case.h"
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>

static sigjmp_buf start;
static volatile size_t too_much = SIZE_MAX;
static volatile int jumps;

static void jump(int number)
{
    siglongjmp(start, number);
}

static NOINLINE void leak(void)
{
    keep(malloc(72));
}

int main(void)
{
    signal(SIGALRM, jump);
    sigsetjmp(start, 1);
    keep(malloc(too_much)); // several unfinished events in a row would be taken for damage
    if (++jumps < 300) {
        ualarm(50, 0);
        for (;;)
            keep(malloc(too_much));
    }
    leak();
    scrub();
    return 0;
}
