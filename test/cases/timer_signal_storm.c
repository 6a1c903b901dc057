// SIGALRM and SIGPROF arrive thousands of times a second, without SA_RESTART, during allocation.
// No record may be dropped by an interrupted call, and free must leave errno alone.
// expect: reachable allocate_kept 3000 96000
// expect: live churn 0 0
#include "case.h"
#include <errno.h>
#include <signal.h>
#include <sys/time.h>

enum {
    KEPT = 3000,
    PASSES = 100
};

static void *kept[KEPT];
static volatile sig_atomic_t interrupted;

static void on_tick(int number)
{
    interrupted = number;
}

static void set_timers(long microseconds)
{
    struct itimerval timer = {{0, microseconds}, {0, microseconds}};
    CHECK(setitimer(ITIMER_REAL, &timer, NULL) == 0);
    CHECK(setitimer(ITIMER_PROF, &timer, NULL) == 0);
}

static NOINLINE void churn(void)
{
    for (int i = 0; i < PASSES; i++) {
        void *block = malloc(2048);
        errno = EDOM;
        keep(block);
        free(block);
        CHECK(*(volatile int *)&errno == EDOM);
    }
}

static NOINLINE void allocate_kept(void **slot)
{
    *slot = calloc(1, 32);
    CHECK(*slot);
}

int main(void)
{
    struct sigaction action = {.sa_handler = on_tick};
    CHECK(sigaction(SIGALRM, &action, NULL) == 0 && sigaction(SIGPROF, &action, NULL) == 0);
    set_timers(100);
    for (int i = 0; i < KEPT; i++) {
        churn();
        allocate_kept(&kept[i]);
    }
    set_timers(0);
    CHECK(interrupted);
    puts("done");
    return 0;
}
