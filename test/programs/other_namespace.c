// Allocates through a libc of its own in a new namespace of the loader's.
#include "test/cases/case.h"

#include <dlfcn.h>

int main(void)
{
    void *libc = dlmopen(LM_ID_NEWLM, "libc.so.6", RTLD_NOW);
    CHECK(libc);
    void *(*allocate)(size_t) = (void *(*)(size_t))dlsym(libc, "malloc");
    CHECK(allocate && allocate(777));
    return 0;
}
