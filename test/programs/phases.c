// Asks for nine heap shots, between which each function's memory moves in a way of its own.
// With the argument "tidy", it frees the largest block before it ends.
#include "preload/memleak.h"
#include "test/cases/case.h"

#include <string.h>

enum {
    SHOTS = 9,
    SPIKE = 400,
    SLACK_BLOCKS = 20000
};

static void *volatile kept[SHOTS], *volatile table, *volatile warm, *volatile scratch;
static void *volatile pieces[SLACK_BLOCKS];

static NOINLINE void warm_up(void)
{
    warm = memset(malloc(8 << 20), 1, 8 << 20);
}

static NOINLINE void leak_steadily(int shot)
{
    kept[shot] = malloc(1000);
}

static NOINLINE void double_table(int shot)
{
    table = realloc(table, (size_t)100 << shot / 3);
}

static NOINLINE void replace_scratch(void)
{
    free(scratch);
    scratch = malloc(5000);
}

static NOINLINE void spike(void)
{
    for (int i = 0; i < SPIKE; i++)
        pieces[i] = malloc(100000);
    for (int i = 0; i < SPIKE; i++)
        free(pieces[i]);
}

static NOINLINE void chatter(void)
{
    for (int i = 0; i < 100000; i++) {
        void *block = malloc(8);
        keep(block);
        free(block);
    }
}

// Every hundredth block stays, so the allocator cannot return the rest.
static NOINLINE void fragment(void)
{
    for (int i = 0; i < SLACK_BLOCKS; i++)
        pieces[i] = memset(malloc(1000), 1, 1000);
    for (int i = 0; i < SLACK_BLOCKS; i++)
        if (i % 100 != 99)
            free(pieces[i]);
}

int main(int count, char **words)
{
    spike();
    chatter();
    fragment();
    // The bound is hidden, or the compiler would make the first rounds calls of their own.
    for (volatile int shot = 0; shot < SHOTS; shot++) {
        if (shot == 1)
            warm_up();
        leak_steadily(shot);
        double_table(shot);
        replace_scratch();
        usleep(30000);
        memleak_snapshot();
    }
    if (count > 1 && strcmp(words[1], "tidy") == 0)
        free(warm);
    return 0;
}
