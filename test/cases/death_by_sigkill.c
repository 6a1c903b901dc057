// A kernel timer kills the process just after its last allocator calls. Nothing can run at the
// end, so every record must already be somewhere that outlives the process.
// exit: 137
// expect: live allocate_kept 1000 64000
// expect: live allocate_temporary 0 0
#include "case.h"
#include <signal.h>
#include <time.h>

enum {
    KEPT = 1000
};

static void *volatile kept[KEPT];

static NOINLINE void *allocate_temporary(void)
{
    void *block = malloc(256);
    keep(block);
    return block;
}

static NOINLINE void allocate_kept(void)
{
    for (int i = 0; i < KEPT; i++)
        kept[i] = malloc(64);
}

int main(void)
{
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL};
    CHECK(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
    CHECK(puts("starting") >= 0 && fflush(stdout) == 0);

    void *temporary = allocate_temporary();
    allocate_kept();
    free(temporary);
    CHECK(timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1}, NULL) == 0);
    sleep(5);
    return 0;
}
