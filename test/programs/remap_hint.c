// Prints whether mremap took the address that MREMAP_DONTUNMAP lets it be given as a hint.
#include "test/cases/case.h"

#include <sys/mman.h>

int main(void)
{
    size_t size = (size_t)getpagesize();
    void *hint = (void *)0x200000000;
    void *old = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(old != MAP_FAILED);
    printf("%d\n", mremap(old, size, size, MREMAP_MAYMOVE | MREMAP_DONTUNMAP, hint) == hint);
    return 0;
}
