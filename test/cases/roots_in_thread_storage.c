// Thread-local variables of the program and of a library opened later are roots, and so are
// pthread_setspecific values, including those of high keys, which glibc keeps on the heap.
// lib: libtls.so -DLIBRARY
// expect: reachable for_program_tls 1 16
// expect: reachable for_library_tls 1 32
// expect: reachable for_low_key 1 48
// expect: reachable for_high_key 1 64
// expect: definite for_overwritten_tls 1 80
#include "case.h"
#include <dlfcn.h>
#include <pthread.h>

#ifdef LIBRARY

// Too large for the loader's spare static space, so it is allocated on first use.
static __thread void *volatile slots[1024];

void library_store(void *block)
{
    slots[1000] = block;
}

#else

static __thread void *volatile slot;

static NOINLINE void for_overwritten_tls(void)
{
    slot = calloc(1, 80);
}
static NOINLINE void for_program_tls(void)
{
    slot = calloc(1, 16);
}
static NOINLINE void for_library_tls(void **out)
{
    *out = calloc(1, 32);
}
static NOINLINE void for_low_key(void **out)
{
    *out = calloc(1, 48);
}
static NOINLINE void for_high_key(void **out)
{
    *out = calloc(1, 64);
}

static NOINLINE void run(void)
{
    void *block;
    for_overwritten_tls();
    for_program_tls();

    pthread_key_t keys[40];
    for (int i = 0; i < 40; i++)
        CHECK(pthread_key_create(&keys[i], NULL) == 0);
    for_low_key(&block);
    CHECK(pthread_setspecific(keys[0], block) == 0);
    for_high_key(&block);
    CHECK(pthread_setspecific(keys[39], block) == 0);

    void *library = dlopen("./libtls.so", RTLD_NOW);
    CHECK(library);
    void (*store)(void *) = dlsym(library, "library_store");
    CHECK(store);
    for_library_tls(&block);
    store(block);
}

int main(void)
{
    puts("storing");
    run();
    scrub();
}

#endif
