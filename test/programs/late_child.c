// A fork's child that the collector hears of only after its parent has changed its own memory.
#include "test/cases/case.h"

#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum {
    SIZE = 1 << 16,
    TABLE_SIZE = 32 << 20 // covers the place of a new thread's stacks
};

static int gate[2];
static char *volatile early, *volatile late;
static void **volatile table;

static inline __attribute__((always_inline)) void *map(size_t size)
{
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(start != MAP_FAILED);
    return start;
}

static NOINLINE void before_the_fork(void)
{
    early = map(3 * SIZE);
}

static NOINLINE void after_the_fork(void)
{
    late = map(SIZE);
    CHECK(munmap(early + SIZE, SIZE) == 0);
}

static NOINLINE void fill_table(void)
{
    table = map(TABLE_SIZE);
    for (size_t i = 0; i < TABLE_SIZE / sizeof *table; i += SIZE / sizeof *table)
        table[i] = malloc(8);
}

static void wait_at_gate(void)
{
    CHECK(read(gate[0], &(char){0}, 1) == 1);
}

static void *idle(void *unused)
{
    return unused;
}

int main(int argc, char **argv)
{
    bool with_thread = argc > 1 && strcmp(argv[1], "thread") == 0;
    before_the_fork();
    CHECK(pipe(gate) == 0 && pthread_atfork(NULL, NULL, wait_at_gate) == 0);
    pid_t child = fork();
    pthread_t thread;
    if (child && with_thread)
        CHECK(pthread_create(&thread, NULL, idle, NULL) == 0 && pthread_join(thread, NULL) == 0);
    else if (child)
        after_the_fork();
    else if (with_thread)
        fill_table();
    if (child)
        CHECK(write(gate[1], "", 1) == 1 && waitpid(child, NULL, 0) == child);
    scrub();
    return 0;
}
