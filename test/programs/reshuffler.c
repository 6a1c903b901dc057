// Threads that allocate, resize, move and free without end, and never lose a block: each has a
// table that realloc moves, and whose pointers memmove shifts. Prints "ready"; it ends with its
// input. Only these threads take SIGPROF.
#include "test/cases/case.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>

enum {
    THREADS = 3,
    ITEMS = 200,
    LARGE = 300 << 10 // gets a mapping of its own from glibc
};

struct item {
    char *text;
};

static NOINLINE struct item *new_item(size_t size)
{
    struct item *item = malloc(sizeof *item);
    item->text = calloc(1, size);
    return item;
}

static void *reshuffle(void *unused)
{
    unsigned seed = (unsigned)gettid();
    struct item **table = malloc(ITEMS * sizeof(void *));
    for (int i = 0; i < ITEMS; i++)
        table[i] = new_item(10);
    for (;;) {
        size_t spare = (size_t)rand_r(&seed) % (rand_r(&seed) % 8 ? 4096 : LARGE);
        table = realloc(table, ITEMS * sizeof(void *) + spare);
        CHECK(table);
        for (int i = 0; i < 20; i++) {
            struct item *last = table[ITEMS - 1];
            memmove(table + 1, table, (ITEMS - 1) * sizeof(void *));
            table[0] = last;
        }
        free(table[0]->text);
        free(table[0]);
        table[0] = new_item(spare % 500);
        table[1] = realloc(table[1], sizeof(struct item) + spare % 300);
    }
    return unused;
}

int main(void)
{
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&(pthread_t){0}, NULL, reshuffle, NULL) == 0);
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGPROF);
    sigprocmask(SIG_BLOCK, &set, NULL);
    CHECK(write(STDOUT_FILENO, "ready\n", 6) == 6);
    CHECK(read(STDIN_FILENO, &(char){0}, 1) == 0);
    return 0;
}
