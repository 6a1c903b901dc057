// Grows a block byte by byte, checks that it keeps its content, and loses it.
#include "test/cases/case.h"

static NOINLINE void grow(void)
{
    char *block = NULL;
    for (int size = 1; size <= 100; size++) {
        char *grown = realloc(block, size);
        CHECK(grown && (size == 1 || grown[size - 2] == size - 1));
        block = grown;
        block[size - 1] = (char)size;
    }
    keep(block);
}

int main(void)
{
    grow();
    scrub();
    return 0;
}
