// The program replaces operator new, and throws through it. Each block counts once.
// expect: definite lose 2 44
// expect: live thrown 0 0
// stack: malloc lose main
#include "case.h"
#include <new>
#include <stdexcept>

NOINLINE void *operator new(size_t size)
{
    if (void *block = malloc(size))
        return block;
    throw std::bad_alloc();
}

NOINLINE void operator delete(void *block) noexcept
{
    free(block);
}

NOINLINE void operator delete(void *block, size_t) noexcept
{
    free(block);
}

static NOINLINE void lose()
{
    keep(new int);
    keep(new int[10]);
}

static NOINLINE void thrown()
{
    throw std::runtime_error("a message that is too long to fit in the string itself");
}

int main()
{
    try {
        thrown();
    } catch (const std::exception &error) {
        puts(error.what());
    }
    lose();
    scrub();
    return 0;
}
