// glibc's __libc_ names are the same allocator as malloc, and a program may mix the two.
// expect: live mixed 0 0
// expect: reachable held 2 532
// expect: definite dropped 3 60
#include "case.h"

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);

static void **volatile root;

static void *kept(void *block)
{
    keep(block);
    return block;
}

static NOINLINE void mixed(void)
{
    __libc_free(kept(malloc(1000)));
    free(kept(__libc_realloc(malloc(2000), 90000)));
    __libc_free(NULL);
}

static NOINLINE void held(void)
{
    root = __libc_malloc(32);
    root[2] = malloc(500);
}

static NOINLINE void dropped(void)
{
    keep(__libc_calloc(2, 5));
    keep(__libc_memalign(64, 20));
    keep(__libc_realloc(NULL, 30));
}

int main(void)
{
    held();
    dropped();
    mixed();
    scrub();
    return 0;
}
