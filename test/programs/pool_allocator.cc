// libstdc++'s pool hands the nodes that borrower() freed to keeper(), which holds 1,000 of them.
#include <ext/pool_allocator.h>
#include <list>

using List = std::list<long, __gnu_cxx::__pool_alloc<long>>;

static List *volatile kept;

__attribute__((noinline)) static void borrower()
{
    kept = new List(1000);
    delete kept;
}

__attribute__((noinline)) static void keeper(List *list)
{
    list->resize(1000);
    kept = list;
}

int main()
{
    borrower();
    keeper(new List);
}
