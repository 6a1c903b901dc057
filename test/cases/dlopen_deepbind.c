// A library opened with RTLD_DEEPBIND binds malloc and free straight to libc, past a preloaded
// wrapper. Its leak must still be seen, and a block that it frees must not be reported.
// lib: libdeep.so -DLIBRARY
// expect: live deep_leak 1 48
// expect: live hand_over 0 0
#define _GNU_SOURCE
#include "case.h"
#include <dlfcn.h>

#ifdef LIBRARY

void deep_leak(void)
{
    keep(malloc(48));
}
void deep_free(void *block)
{
    free(block);
}

#else

static NOINLINE void hand_over(void (*release)(void *))
{
    release(malloc(400));
}

int main(void)
{
    puts("binding");
    void *library = dlopen("./libdeep.so", RTLD_NOW | RTLD_DEEPBIND);
    CHECK(library);
    void (*leak)(void) = dlsym(library, "deep_leak");
    void (*release)(void *) = dlsym(library, "deep_free");
    CHECK(leak && release);
    leak();
    hand_over(release);
    scrub();
}

#endif
