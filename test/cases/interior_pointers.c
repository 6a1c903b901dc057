// A block reached only through a pointer to its middle is possibly lost, and so is all it holds.
// A pointer to the start wins wherever it is found, and a pointer just past the end does not count.
// expect: possible by_middle 1 64
// expect: possible by_last_byte 1 64
// expect: possible child_of_possible 1 64
// expect: reachable by_middle_and_start 1 64
// expect: reachable child_of_upgraded 1 64
// expect: definite by_past_the_end 1 64
// expect: definite lost_parent 1 64
// expect: indirect by_middle_from_lost 1 64
#include "case.h"

static char *volatile roots[6];

static NOINLINE char *new_block(char *content)
{
    char **block = calloc(1, 64);
    CHECK(block);
    block[7] = content;
    return (char *)block;
}

static NOINLINE void child_of_possible(char **out)
{
    *out = new_block(NULL);
}
static NOINLINE void child_of_upgraded(char **out)
{
    *out = new_block(NULL);
}
static NOINLINE void by_middle(char *child)
{
    roots[0] = new_block(child) + 20;
}
static NOINLINE void by_last_byte(void)
{
    roots[1] = new_block(NULL) + 63;
}
static NOINLINE void by_past_the_end(void)
{
    roots[2] = new_block(NULL) + 64;
}
static NOINLINE void by_middle_from_lost(char **out)
{
    *out = new_block(NULL) + 20;
}
static NOINLINE void lost_parent(char *child)
{
    keep(new_block(child));
}
static NOINLINE void by_middle_and_start(char **out, char *child)
{
    *out = new_block(child);
}

static NOINLINE void run(void)
{
    char *block;
    child_of_possible(&block);
    by_middle(block);
    by_last_byte();
    by_middle_from_lost(&block);
    lost_parent(block);

    // The start pointer is one step further away than the interior pointers around it.
    child_of_upgraded(&block);
    by_middle_and_start(&block, block);
    roots[3] = block + 20;
    roots[4] = new_block(block);
    roots[5] = block + 36;

    // Last, so that no allocator can have placed another block at that address.
    by_past_the_end();
}

int main(void)
{
    puts("pointing");
    run();
    scrub();
}
