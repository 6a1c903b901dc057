// An operator new that fails still calls the new-handler and throws std::bad_alloc.
// Recording works inside the handler and goes on after the exception.
// expect: live on_exhaustion 1 32
// expect: live ask_too_much 1 32
// expect: live afterwards 1 48
// stack: on_exhaustion ask_too_much main
#include "case.h"
#include <cstdint>
#include <new>

static volatile size_t too_large = PTRDIFF_MAX / 2;

static NOINLINE void on_exhaustion()
{
    keep(malloc(32));
    std::set_new_handler(nullptr);
}

static NOINLINE void ask_too_much()
{
    CHECK(!operator new(too_large, std::nothrow));
    std::set_new_handler(on_exhaustion);
    try {
        keep(operator new(too_large));
    } catch (const std::bad_alloc &) {
        puts("caught");
    }
}

static NOINLINE void afterwards()
{
    keep(new char[48]);
}

int main()
{
    puts("exhausting");
    ask_too_much();
    afterwards();
    scrub();
}
