// Loses one block of 100 bytes, and ends with the status in its argument.
#include "test/cases/case.h"

static NOINLINE void leak_once(void)
{
    keep(malloc(100));
}

int main(int count, char **words)
{
    leak_once();
    scrub();
    return count > 1 ? atoi(words[1]) : 0;
}
