// realloc finds the heap corrupt and aborts. The block that it was given is still there.
// exit: 134
// expect: reachable hold 2 140
#include "case.h"

#include <malloc.h>
#include <string.h>

static void **volatile held;

static NOINLINE void hold(void)
{
    held = malloc(100);
    held[0] = malloc(40);
}

int main(void)
{
    hold();
    memset((char *)held + malloc_usable_size(held), 0, sizeof(size_t)); // the next chunk's size
    scrub();
    held = realloc(held, 5000);
    return 0;
}
