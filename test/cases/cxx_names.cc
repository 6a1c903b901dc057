// C++ frames carry demangled, qualified names. One frame has a name of over 10,000 characters,
// which must not disturb the frames around it.
// expect: live shop::Cart::Cart 1 16
// expect: live shop::Cart::operator+= 1 32
// expect: live shop::Shelf<int>::stock 1 48
// expect: live shop::Shelf<double>::stock 1 96
// expect: live shop::overloaded 2 192
// stack: shop::below_long_name shop::open main
#include "case.h"
#include <utility>

namespace shop
{

struct Cart {
    NOINLINE Cart()
    {
        keep(new char[16]);
    }
    NOINLINE void operator+=(int size)
    {
        keep(new char[size]);
    }
};

template <typename Item> struct Shelf {
    static NOINLINE void stock()
    {
        keep(new Item[12]);
    }
};

NOINLINE void overloaded(int)
{
    keep(new char[64]);
}
NOINLINE void overloaded(const char *)
{
    keep(new char[128]);
}
NOINLINE void below_long_name()
{
    keep(new char[256]);
}

template <typename Sequence> NOINLINE void long_name()
{
    below_long_name();
    keep(nullptr);
}

NOINLINE void open()
{
    Cart cart;
    cart += 32;
    Shelf<int>::stock();
    Shelf<double>::stock();
    overloaded(1);
    overloaded("one");
    long_name<std::make_index_sequence<2000>>();
    keep(nullptr);
}

} // namespace shop

int main()
{
    puts("naming");
    shop::open();
    scrub();
}
