// clone(CLONE_VM | CLONE_SETTLS) children: one allocates on the TLS of a parked thread, and one
// runs on a blank TLS area, as a language runtime might, which nothing may write to.
// expect: definite leak_in_child 1 48
// expect: definite leak_in_parent 1 80
#define _GNU_SOURCE
#include "case.h"
#include <pthread.h>
#include <sched.h>
#include <sys/wait.h>

enum {
    WORDS = 8192
};

static _Alignas(16) char child_stack[256 * 1024];
static _Alignas(64) void *blank_tls[WORDS];
static void *lent_tls;
static pthread_barrier_t barrier;

static NOINLINE void leak_in_child(void)
{
    keep(malloc(48));
}

static NOINLINE void leak_in_parent(void)
{
    keep(malloc(80));
}

static int child_main(void *tls)
{
    if (tls == lent_tls) {
        leak_in_child();
        scrub();
    }
    return 0;
}

static void run_child(void *tls)
{
    int status, flags = CLONE_VM | CLONE_SETTLS | SIGCHLD;
    pid_t child = clone(child_main, child_stack + sizeof child_stack, flags, tls, NULL, tls, NULL);
    CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

static void *lend_tls(void *unused)
{
    lent_tls = __builtin_thread_pointer();
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    return unused;
}

int main(void)
{
    pthread_t lender;
    CHECK(pthread_barrier_init(&barrier, NULL, 2) == 0);
    CHECK(pthread_create(&lender, NULL, lend_tls, NULL) == 0);
    pthread_barrier_wait(&barrier);
    run_child(lent_tls);
    pthread_barrier_wait(&barrier);
    CHECK(pthread_join(lender, NULL) == 0);

    run_child(&blank_tls[WORDS / 2]);
    for (int i = 0; i < WORDS; i++)
        CHECK(blank_tls[i] == NULL);
    puts("done");
    leak_in_parent();
    scrub();
    return 0;
}
