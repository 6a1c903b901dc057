// Memory from mmap and the globals of a library are roots for as long as they stay mapped.
// lib: libstays.so -DLIBRARY
// lib: libgoes.so -DLIBRARY
// expect: reachable in_private_mapping 1 16
// expect: reachable in_shared_mapping 1 32
// expect: reachable in_library_global 1 48
// expect: definite in_unmapped_page 1 64
// expect: definite in_closed_library 1 80
#include "case.h"
#include <dlfcn.h>
#include <sys/mman.h>

#ifdef LIBRARY

void *library_global;

#else

static NOINLINE void in_private_mapping(void **slot)
{
    *slot = calloc(1, 16);
}
static NOINLINE void in_shared_mapping(void **slot)
{
    *slot = calloc(1, 32);
}
static NOINLINE void in_library_global(void **slot)
{
    *slot = calloc(1, 48);
}
static NOINLINE void in_unmapped_page(void **slot)
{
    *slot = calloc(1, 64);
}
static NOINLINE void in_closed_library(void **slot)
{
    *slot = calloc(1, 80);
}

static void *new_page(int sharing)
{
    void *page = mmap(NULL, 4096, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
    CHECK(page != MAP_FAILED);
    return page;
}

int main(void)
{
    puts("mapping");
    void *stays = dlopen("./libstays.so", RTLD_NOW), *goes = dlopen("./libgoes.so", RTLD_NOW);
    CHECK(stays && goes);
    in_library_global(dlsym(stays, "library_global"));
    in_closed_library(dlsym(goes, "library_global"));
    in_private_mapping(new_page(MAP_PRIVATE));
    in_shared_mapping(new_page(MAP_SHARED));

    void *page = new_page(MAP_PRIVATE);
    in_unmapped_page(page);
    CHECK(munmap(page, 4096) == 0);
    CHECK(dlclose(goes) == 0);
    scrub();
}

#endif
