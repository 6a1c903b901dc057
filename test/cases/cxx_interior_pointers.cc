// A pointer past a new[] cookie, or to a second base class, is the normal way to own an object.
// Such blocks are reachable, while any other pointer into an object leaves it possibly lost.
// expect: reachable hold_array 1 88
// expect: reachable hold_second_base 1 48
// expect: possible hold_member 1 48
// expect: definite lose_array 1 88
#include "case.h"

// The destructor makes new[] put the element count in front of the array.
struct Element {
    long value[2] = {};
    ~Element()
    {
        keep(this);
    }
};

struct First {
    virtual ~First() = default;
    long a = 0;
};

struct Second {
    virtual ~Second() = default;
    long b = 0;
};

struct Both : First, Second {
    long c = 0, d = 0;
};

static Element *volatile array;
static Second *volatile second_base;
static long *volatile member;

static NOINLINE void lose_array()
{
    keep(new Element[5]);
}
static NOINLINE void hold_array()
{
    array = new Element[5];
}
static NOINLINE void hold_second_base()
{
    second_base = new Both;
}
static NOINLINE void hold_member()
{
    member = &(new Both)->c;
}

int main()
{
    puts("owning");
    lose_array();
    hold_array();
    hold_second_base();
    hold_member();
    scrub();
}
