// Starts threads and children, and then has one of its threads exec it again, ROUNDS times over.
// Usage: restless ROUNDS
#include "test/cases/case.h"

#include <pthread.h>
#include <spawn.h>
#include <sys/wait.h>

enum {
    IDLE_THREADS = 24
};

static void *allocate(void *unused)
{
    void *block = malloc(100);
    keep(block);
    free(block);
    return unused;
}

static void *idle(void *unused)
{
    for (;;)
        pause();
    return unused;
}

static void *start_threads(void *unused)
{
    for (pthread_t thread; pthread_create(&thread, NULL, allocate, NULL) == 0;)
        pthread_join(thread, NULL);
    return unused;
}

static void await(pid_t child)
{
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void *go_on(void *data)
{
    char **words = data, left[24];
    pid_t child = fork();
    if (!child)
        _exit(allocate(NULL) != NULL);
    await(child);
    CHECK(posix_spawn(&child, "/bin/true", NULL, NULL, (char *[]){"true", NULL}, environ) == 0);
    await(child);
    long rounds = strtol(words[1], NULL, 10);
    if (!rounds)
        exit(0);
    // Each round meets the timed shots at another moment.
    usleep(rounds * 137 % 3000);
    snprintf(left, sizeof left, "%ld", rounds - 1);
    execl(words[0], words[0], left, NULL);
    _exit(1);
}

int main(int count, char **words)
{
    CHECK(count == 2);
    pthread_t thread;
    for (int i = 0; i < IDLE_THREADS; i++)
        CHECK(pthread_create(&thread, NULL, i ? idle : start_threads, NULL) == 0);
    CHECK(pthread_create(&thread, NULL, go_on, words) == 0);
    idle(NULL);
}
