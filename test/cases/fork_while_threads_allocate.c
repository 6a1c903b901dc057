// The main thread forks while others are inside malloc, and each child leaks and calls _exit.
// A lock or a half-written record inherited from a vanished thread must not stop the child.
// expect: definite leak_in_child 20 960
// expect: definite leak_in_parent 1 80
#include "case.h"
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>

enum {
    THREADS = 3,
    FORKS = 20,
    MAX_ROUNDS = 500000
};

static pthread_barrier_t started;
static atomic_bool stop;

static NOINLINE void leak_in_child(void)
{
    keep(malloc(48));
}

static NOINLINE void leak_in_parent(void)
{
    keep(malloc(80));
}

static void *churn(void *unused)
{
    pthread_barrier_wait(&started);
    for (int i = 0; i < MAX_ROUNDS && !stop; i++) {
        void *block = malloc(2048);
        keep(block);
        free(block);
    }
    return unused;
}

int main(void)
{
    pthread_t threads[THREADS];
    CHECK(pthread_barrier_init(&started, NULL, THREADS + 1) == 0);
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, churn, NULL) == 0);
    pthread_barrier_wait(&started);

    for (int i = 0; i < FORKS; i++) {
        int status;
        pid_t child = fork();
        if (child == 0) {
            leak_in_child();
            scrub();
            _exit(0);
        }
        CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
    }

    stop = 1;
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
    puts("done");
    leak_in_parent();
    scrub();
    return 0;
}
