// A signal suspends a thread at any point of its allocations, as a garbage collector's does, while
// another allocates more than a lane holds. Small blocks come from glibc's cache, without its lock.
// expect: live churn 0 0
// expect: definite leak 1 72
#include "case.h"
#include <malloc.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>

static sem_t suspended, resumed;
static _Atomic int done;

static void suspend(int number)
{
    (void)number;
    sem_post(&suspended);
    sem_wait(&resumed);
}

static NOINLINE void churn(int count)
{
    while (count--) {
        void *block = malloc(32);
        keep(block);
        free(block);
    }
}

static void *work(void *unused)
{
    churn(1);
    sem_post(&suspended);
    while (!done)
        churn(100);
    return unused;
}

static NOINLINE void leak(void)
{
    keep(malloc(72));
}

int main(void)
{
    pthread_t thread;
    mallopt(M_ARENA_MAX, 1);
    churn(1);
    signal(SIGUSR1, suspend);
    CHECK(pthread_create(&thread, NULL, work, NULL) == 0 && sem_wait(&suspended) == 0);
    for (int round = 0; round < 40; round++) {
        usleep(200);
        CHECK(pthread_kill(thread, SIGUSR1) == 0 && sem_wait(&suspended) == 0);
        churn(40000);
        sem_post(&resumed);
    }
    done = 1;
    CHECK(pthread_join(thread, NULL) == 0);
    leak();
    scrub();
    return 0;
}
