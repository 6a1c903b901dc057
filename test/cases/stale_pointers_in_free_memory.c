// Pointers left in freed blocks, or beyond the end of a shrunk block, keep nothing alive. Nor does
// glibc's pointer to the next free chunk, which lands in the last word of a 24-byte block.
// expect: definite child_of_small 1 32
// expect: definite child_of_large 1 48
// expect: definite child_of_shrunk 1 64
// expect: definite beside_free_chunk 1 24
#include "case.h"

static void *volatile shrunk;

static NOINLINE void child_of_small(void **slot)
{
    *slot = calloc(1, 32);
}
static NOINLINE void child_of_large(void **slot)
{
    *slot = calloc(1, 48);
}
static NOINLINE void child_of_shrunk(void **slot)
{
    *slot = calloc(1, 64);
}
static NOINLINE void beside_free_chunk(void)
{
    keep(calloc(1, 24));
}

static NOINLINE void run(void)
{
    void **small = calloc(12, sizeof *small);
    void **large = calloc(500, sizeof *large);
    void **shrinking = calloc(7, sizeof *shrinking);
    CHECK(small && large && shrinking);
    child_of_small(&small[10]);
    child_of_large(&large[400]);
    child_of_shrunk(&shrinking[6]);
    beside_free_chunk();
    shrunk = realloc(shrinking, 5 * sizeof *shrinking);
    free(small);
    free(large);
}

int main(void)
{
    // Printing first keeps the buffer of stdout out of the freed memory.
    puts("freeing");
    run();
    scrub();
}
