// Does a chosen amount of one kind of work, for scale.py.
// Usage: grow_by blocks|stacks|processes|threads COUNT
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_THREADS = 64,
    CALLS_PER_THREAD = 200000,
    BLOCKS_PER_PROCESS = 1000
};

struct link {
    struct link *next;
};

struct link *chain;

static __attribute__((noinline)) void add_link(void)
{
    struct link *link = calloc(1, 32);
    if (!link)
        abort();
    link->next = chain;
    chain = link;
}

static void add_links(long count)
{
    for (long i = 0; i < count; i++)
        add_link();
}

// Each decimal digit of the number picks one of ten call sites, so each number has its own stack.
static __attribute__((noinline)) void spell(long number, long weight)
{
#define DIGIT(digit)                                                                               \
    if (weight && number / weight % 10 == (digit)) {                                               \
        spell(number, weight / 10);                                                                \
        __asm__ volatile("# " #digit);                                                             \
    }
    DIGIT(0) DIGIT(1) DIGIT(2) DIGIT(3) DIGIT(4) DIGIT(5) DIGIT(6) DIGIT(7) DIGIT(8) DIGIT(9);
    if (!weight)
        add_link();
    __asm__ volatile("");
}

// All the children are alive at once.
static void run_processes(long count)
{
    int gate[2];
    if (pipe(gate))
        abort();
    for (long i = 0; i < count; i++) {
        if (fork() == 0) {
            close(gate[1]);
            add_links(BLOCKS_PER_PROCESS);
            exit((int)read(gate[0], &i, 1));
        }
    }
    close(gate[1]);
    while (wait(NULL) > 0) {
    }
}

static void *churn(void *unused)
{
    for (long i = 0; i < CALLS_PER_THREAD; i++) {
        void *volatile block = malloc(16 + i % 256);
        free(block);
    }
    return unused;
}

static void run_threads(long count)
{
    pthread_t threads[MAX_THREADS];
    for (long i = 0; i < count && i < MAX_THREADS; i++)
        pthread_create(&threads[i], NULL, churn, NULL);
    for (long i = 0; i < count && i < MAX_THREADS; i++)
        pthread_join(threads[i], NULL);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: grow_by blocks|stacks|processes|threads COUNT\n", stderr);
        return 2;
    }
    long count = strtol(argv[2], NULL, 10);
    if (strcmp(argv[1], "blocks") == 0)
        add_links(count);
    else if (strcmp(argv[1], "processes") == 0)
        run_processes(count);
    else if (strcmp(argv[1], "threads") == 0)
        run_threads(count);
    else
        for (long i = 0; i < count; i++)
            spell(i, 100000);
    return 0;
}
