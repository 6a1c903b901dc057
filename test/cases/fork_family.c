// However a child is made, it inherits its parent's blocks and may free them, and fork handlers may
// allocate. One of the five children frees the inherited block.
// expect: reachable inherited 5 500
// expect: definite leak_in_child 5 50
// expect: reachable in_child_handler 4 28
// expect: live in_prepare_handler 1 9
#define _GNU_SOURCE
#include "case.h"
#include <pthread.h>
#include <pty.h>
#include <signal.h>
#include <sys/wait.h>

static void *volatile block, *volatile prepared, *volatile handled;

static NOINLINE void inherited(void)
{
    block = malloc(100);
}

static NOINLINE void in_prepare_handler(void)
{
    free(prepared);
    prepared = malloc(9);
}

static void in_parent_handler(void)
{
    free(prepared);
    prepared = NULL;
}

static NOINLINE void in_child_handler(void)
{
    in_parent_handler();
    handled = malloc(7);
}

static NOINLINE void leak_in_child(void)
{
    keep(malloc(10));
}

static void finish(pid_t child)
{
    int status;
    if (child == 0) {
        leak_in_child();
        scrub();
        _exit(0);
    }
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void fork_in_handler(int number)
{
    (void)number;
    finish(fork());
}

static void *fork_in_thread(void *unused)
{
    finish(fork());
    return unused;
}

int main(void)
{
    int terminal;
    pthread_t thread;
    inherited();
    CHECK(pthread_atfork(in_prepare_handler, in_parent_handler, in_child_handler) == 0);
    finish(_Fork());
    finish(forkpty(&terminal, NULL, NULL, NULL));
    CHECK(signal(SIGUSR1, fork_in_handler) != SIG_ERR && raise(SIGUSR1) == 0);
    CHECK(!pthread_create(&thread, NULL, fork_in_thread, NULL) && !pthread_join(thread, NULL));
    pid_t child = fork();
    if (child == 0)
        free(block);
    finish(child);
    in_prepare_handler();
    return 0;
}
