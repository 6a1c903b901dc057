// Blocks freed by a library's destructor and exit handlers are not leaks, although these run after
// a preloaded library's own destructor. A block lost that late is a leak.
// lib: liblate.so -DLIBRARY
// link: liblate.so
// expect: live library_setup 0 0
// expect: live lose_in_destructor 1 80
#include "case.h"

void library_setup(void);

#ifdef LIBRARY

static void *for_destructor, *for_atexit, *for_on_exit;

void library_setup(void)
{
    for_destructor = malloc(16);
    for_atexit = malloc(32);
    for_on_exit = malloc(64);
}

static void atexit_handler(void)
{
    free(for_atexit);
}

// Registered before libc registers the library destructors, so it runs after all of them.
static void on_exit_handler(int status, void *slot)
{
    CHECK(status == 0);
    free(*(void **)slot);
    puts("last handler ran");
}

static __attribute__((constructor)) void start(void)
{
    CHECK(on_exit(on_exit_handler, &for_on_exit) == 0);
    CHECK(atexit(atexit_handler) == 0);
}

static NOINLINE void lose_in_destructor(void)
{
    keep(malloc(80));
}

static __attribute__((destructor)) void finish(void)
{
    free(for_destructor);
    lose_in_destructor();
    scrub();
}

#else

int main(void)
{
    puts("leaving");
    library_setup();
}

#endif
