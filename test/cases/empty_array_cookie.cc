// new T[0] of a type with a destructor allocates only the cookie and returns the address just past
// it. That pointer owns the block, as it can be given to delete[], so the block is not lost.
// expect: live hold_empty_array 1 8
// expect: lost hold_empty_array 0 0
// expect: definite lose_empty_array 1 8
#include "case.h"

struct Element {
    ~Element()
    {
        keep(this);
    }
};

static Element *volatile array;

static NOINLINE void lose_empty_array(size_t count)
{
    keep(new Element[count]);
}
static NOINLINE void hold_empty_array(size_t count)
{
    array = new Element[count];
}

int main()
{
    puts("emptying");
    lose_empty_array(0);
    hold_empty_array(0);
    scrub();
}
