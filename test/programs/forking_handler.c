// A timer's handler forks, and each child returns into the allocation that the signal interrupted.
#include "test/cases/case.h"

#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>

enum {
    CHILDREN = 60,
    DEPTHS = 300,
};

static volatile sig_atomic_t is_child, children;

static void set_timer(void)
{
    CHECK(setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 300}, NULL) == 0);
}

static void on_timer(int number)
{
    (void)number;
    pid_t child = _Fork();
    is_child = child == 0;
    if (is_child)
        return;
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    if (++children < CHILDREN)
        set_timer();
}

static NOINLINE void allocate_at(unsigned depth)
{
    void *block = NULL;
    if (depth)
        allocate_at(depth - 1);
    else
        block = malloc(20);
    keep(block);
    free(block);
}

int main(void)
{
    signal(SIGALRM, on_timer);
    set_timer();
    for (unsigned i = 0; children < CHILDREN && !is_child; i++)
        allocate_at(i * 7 % DEPTHS);
    return 0;
}
