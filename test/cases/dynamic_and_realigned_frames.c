// Stacks pass through frames whose size changes from call to call: alloca, a variable-length array,
// an over-aligned local, and the last two together, which GCC describes with DWARF expressions.
// expect: live leaf 3 336
// expect: live outermost 3 336
// stack: leaf realigned_with_array realigned with_array with_alloca outermost main
#include "case.h"
#include <alloca.h>

static NOINLINE void leaf(size_t size)
{
    keep(malloc(size));
}

static NOINLINE void realigned_with_array(size_t size)
{
    _Alignas(128) char aligned[128];
    char array[size];
    leaf(size);
    keep(aligned);
    keep(array);
}

static NOINLINE void realigned(size_t size)
{
    _Alignas(256) char aligned[256];
    realigned_with_array(size);
    keep(aligned);
}

static NOINLINE void with_array(size_t size)
{
    char array[size * 3];
    realigned(size);
    keep(array);
}

static NOINLINE void with_alloca(size_t size)
{
    void *area = alloca(size * 5);
    with_array(size);
    keep(area);
}

static NOINLINE void outermost(void)
{
    for (volatile size_t size = 16; size <= 256; size *= 4)
        with_alloca(size);
}

int main(void)
{
    puts("stretching");
    outermost();
    scrub();
}
