// Blocks allocated before main are recorded with their stacks, including those from a preinit
// function and a library constructor, which run before a preloaded library's own constructor.
// lib: libearly.so -DLIBRARY
// link: libearly.so
// expect: live in_preinit 1 16
// expect: live in_library_constructor 1 32
// expect: live in_program_constructor 1 64
// expect: live for_main_to_resize 0 0
// expect: live resize_early_block 1 128
#include "case.h"
#include <string.h>

extern char *early_text;

#ifdef LIBRARY

char *early_text;

static NOINLINE __attribute__((constructor)) void in_library_constructor(void)
{
    keep(malloc(32));
}

static NOINLINE __attribute__((constructor)) void for_main_to_resize(void)
{
    early_text = calloc(1, 8);
    CHECK(early_text);
    strcpy(early_text, "early");
}

#else

static NOINLINE void in_preinit(void)
{
    keep(malloc(16));
}
static void (*preinit_entry)(void) __attribute__((used, section(".preinit_array"))) = in_preinit;

static NOINLINE __attribute__((constructor)) void in_program_constructor(void)
{
    keep(malloc(64));
}

static NOINLINE void resize_early_block(void)
{
    char *text = realloc(early_text, 128);
    CHECK(text && strcmp(text, "early") == 0);
    early_text = NULL;
}

int main(void)
{
    puts("started");
    resize_early_block();
    scrub();
}

#endif
