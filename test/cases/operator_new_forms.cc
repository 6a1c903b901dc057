// All eight forms of operator new are recorded exactly once, and all twelve forms of operator
// delete release their block. Aligned sizes are whole multiples, so that nothing rounds them up.
// build: -O2 -g -std=c++17
// expect: live leak_plain 4 150
// expect: live leak_aligned 4 960
// expect: live delete_plain 0 0
// expect: live delete_aligned 0 0
#include "case.h"
#include <new>

static constexpr std::align_val_t wide{64};

static NOINLINE void *used(void *block)
{
    return block;
}

static NOINLINE void leak_plain()
{
    keep(operator new(10));
    keep(operator new[](20));
    keep(operator new(40, std::nothrow));
    keep(operator new[](80, std::nothrow));
}

static NOINLINE void leak_aligned()
{
    keep(operator new(64, wide));
    keep(operator new[](128, wide));
    keep(operator new(256, wide, std::nothrow));
    keep(operator new[](512, wide, std::nothrow));
}

static NOINLINE void delete_plain()
{
    operator delete(used(operator new(8)));
    operator delete(used(operator new(8)), 8);
    operator delete(used(operator new(8, std::nothrow)), std::nothrow);
    operator delete[](used(operator new[](8)));
    operator delete[](used(operator new[](8)), 8);
    operator delete[](used(operator new[](8, std::nothrow)), std::nothrow);
}

static NOINLINE void delete_aligned()
{
    operator delete(used(operator new(64, wide)), wide);
    operator delete(used(operator new(64, wide)), 64, wide);
    operator delete(used(operator new(64, wide, std::nothrow)), wide, std::nothrow);
    operator delete[](used(operator new[](64, wide)), wide);
    operator delete[](used(operator new[](64, wide)), 64, wide);
    operator delete[](used(operator new[](64, wide, std::nothrow)), wide, std::nothrow);
}

int main()
{
    puts("constructing");
    leak_plain();
    leak_aligned();
    delete_plain();
    delete_aligned();
    scrub();
}
