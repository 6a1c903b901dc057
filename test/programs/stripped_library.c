// A library whose leak has a name only in its debug information, and a program that calls it.
#include <stdlib.h>

void enter(void);

#ifdef LIBRARY
static void *volatile kept;

__attribute__((noinline)) static void HIDDEN(void)
{
    kept = malloc(4321);
}

void enter(void)
{
    HIDDEN();
    kept = NULL;
}
#else
int main(void)
{
    enter();
    return 0;
}
#endif
