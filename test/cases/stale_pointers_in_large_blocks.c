// What a block's earlier owner left in it hides no leak: not in a large block, not in the part that
// realloc adds, and not in the part that realloc has cut off and then gives back.
// expect: definite victim 5 200
#include "case.h"

static void *volatile held[5];

static NOINLINE void victim(void *volatile *slot)
{
    *slot = malloc(40);
}

// Fills a block with pointers to a new victim, from the given word on.
static NOINLINE void *filled(size_t size, size_t first)
{
    void *volatile *words = malloc(size);
    victim(&words[first]);
    for (size_t i = first; i < size / sizeof *words; i++)
        words[i] = words[first];
    return (void *)words;
}

int main(void)
{
    free(filled(100000, 0));
    held[0] = malloc(100000);
    free(filled(6008, 0));
    held[1] = realloc(malloc(6000), 6008);
    free(filled(3000, 0));
    held[2] = realloc(malloc(2000), 3000);
    held[3] = realloc(realloc(filled(24, 1), 8), 24);
    held[4] = realloc(realloc(filled(9000, 1000), 8000), 9000);
    scrub();
    return 0;
}
