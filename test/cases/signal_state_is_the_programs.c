// The program finds its signal actions, mask and alternate stack as it left them. A fault's signal
// that is sent while it is blocked stays pending.
// expect: definite leak 1 8
#define _GNU_SOURCE
#include "case.h"
#include <pthread.h>
#include <signal.h>

static void *show(void *unused)
{
    sigset_t mask;
    stack_t stack;
    CHECK(pthread_sigmask(SIG_BLOCK, NULL, &mask) == 0 && sigaltstack(NULL, &stack) == 0);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action = {0};
        sigaction(number, NULL, &action);
        printf("%d%d%x ", sigismember(&mask, number), action.sa_handler == SIG_DFL,
               (unsigned)action.sa_flags);
    }
    printf("%d\n", stack.ss_flags);
    return unused;
}

static void change(int how, int number)
{
    sigset_t set;
    sigfillset(&set);
    if (number)
        CHECK(sigemptyset(&set) == 0 && sigaddset(&set, number) == 0);
    CHECK(sigprocmask(how, &set, NULL) == 0);
    show(NULL);
}

static NOINLINE void leak(void)
{
    keep(malloc(8));
}

int main(void)
{
    pthread_t thread;
    sigset_t all;
    show(NULL);
    for (int number = 1; number < 32; number++) {
        change(SIG_BLOCK, 0);
        change(SIG_UNBLOCK, number);
        change(SIG_SETMASK, number);
    }
    change(SIG_SETMASK, 0);
    CHECK(pthread_create(&thread, NULL, show, NULL) == 0 && pthread_join(thread, NULL) == 0);
    sigfillset(&all);
    CHECK(kill(getpid(), SIGSEGV) == 0 && raise(SIGBUS) == 0);
    show(NULL);
    CHECK(sigwaitinfo(&all, NULL) == SIGBUS);
    CHECK(sigwaitinfo(&all, NULL) == SIGSEGV);
    change(SIG_UNBLOCK, 0);
    leak();
    scrub();
    return 0;
}
