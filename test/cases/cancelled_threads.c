// Cancellation runs clean-up handlers and loses what a thread held. The allocator is no
// cancellation point, even when it has to wait for the collector.
// expect: live freed_by_cleanup 0 0
// expect: definite held_when_cancelled 4 160
// expect: live churn 0 0
#include "case.h"
#include <pthread.h>

static pthread_barrier_t cancelled;
static _Atomic int finished;

static NOINLINE void freed_by_cleanup(void **slot)
{
    *slot = malloc(24);
}

static NOINLINE void held_when_cancelled(void *volatile *slot)
{
    *slot = malloc(40);
}

static NOINLINE void churn(void)
{
    for (int i = 0; i < 100000; i++) {
        void *block = malloc(32);
        keep(block);
        free(block);
    }
}

static void *work(void *unused)
{
    void *cleaned, *volatile held;
    freed_by_cleanup(&cleaned);
    held_when_cancelled(&held);
    pthread_cleanup_push(free, cleaned);
    pthread_barrier_wait(&cancelled);
    churn();
    finished++;
    pause();
    pthread_cleanup_pop(0);
    return unused;
}

int main(void)
{
    pthread_t threads[4];
    pthread_barrier_init(&cancelled, NULL, 5);
    for (int i = 0; i < 4; i++)
        CHECK(pthread_create(&threads[i], NULL, work, NULL) == 0 && !pthread_cancel(threads[i]));
    pthread_barrier_wait(&cancelled);
    for (int i = 0; i < 4; i++) {
        void *result;
        CHECK(pthread_join(threads[i], &result) == 0 && result == PTHREAD_CANCELED);
    }
    CHECK(finished == 4);
    return 0;
}
