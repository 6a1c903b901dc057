// A thread replaces the blocks of a table while another forks. Each child has just the blocks of
// its own copy of the table: it frees them all, and none is left.
// expect: live replace 0 0
#include "case.h"
#include <pthread.h>
#include <sys/wait.h>

enum {
    SLOTS = 500
};

static void *table[SLOTS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic int done, wanted;

static NOINLINE void replace(unsigned turn)
{
    free(table[turn % SLOTS]);
    table[turn % SLOTS] = malloc(16 + turn % 999);
}

static void *churn(void *unused)
{
    for (unsigned turn = 0; !done; turn++) {
        while (wanted)
            sched_yield();
        pthread_mutex_lock(&lock);
        replace(turn);
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

static void free_all(void)
{
    for (int i = 0; i < SLOTS; i++)
        free(table[i]);
}

int main(void)
{
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, churn, NULL) == 0);
    for (int i = 0, status; i < 20; i++) {
        usleep(500);
        wanted = 1;
        pthread_mutex_lock(&lock);
        if (fork() == 0) {
            free_all();
            _exit(0);
        }
        wanted = 0;
        pthread_mutex_unlock(&lock);
        CHECK(wait(&status) > 0 && status == 0);
    }
    done = 1;
    CHECK(pthread_join(thread, NULL) == 0);
    free_all();
    return 0;
}
