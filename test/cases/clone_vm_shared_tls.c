// Children made by clone(CLONE_VM) use the parent's heap and TLS while the parent waits.
// They have their own pids but no heap of their own, so their _exit must not end the tracking.
// expect: definite leak_in_child 4 192
// expect: live allocate_for_parent 0 0
// expect: definite leak_in_parent 1 80
// stack: leak_in_child child_main
#define _GNU_SOURCE
#include "case.h"
#include <sched.h>
#include <sys/wait.h>

enum {
    CHILDREN = 4
};

static _Alignas(16) char child_stack[256 * 1024];
static void *handed_over;

static NOINLINE void allocate_for_parent(void)
{
    handed_over = malloc(256);
    CHECK(handed_over);
}

static NOINLINE void leak_in_child(void)
{
    keep(malloc(48));
}

static NOINLINE void leak_in_parent(void)
{
    keep(malloc(80));
}

static NOINLINE int child_main(void *call_exit)
{
    allocate_for_parent();
    leak_in_child();
    scrub();
    if (*(int *)call_exit)
        _exit(0);
    return 0;
}

int main(void)
{
    for (int i = 0; i < CHILDREN; i++) {
        int status, call_exit = i % 2;
        char *top = child_stack + sizeof child_stack;
        pid_t child = clone(child_main, top, CLONE_VM | SIGCHLD, &call_exit);
        CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
        free(handed_over);
        handed_over = NULL;
    }
    puts("done");
    leak_in_parent();
    scrub();
    return 0;
}
