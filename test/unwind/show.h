// Prints stacks for the tests to read. The program must export its functions.
#ifndef TEST_UNWIND_SHOW_H
#define TEST_UNWIND_SHOW_H

#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>

#include "test/unwind/setup.h"

#define FRAME __attribute__((noipa))
#define NO_TAIL_CALL() __asm__ volatile("" ::: "memory")

enum {
    DEPTH = 32
};

static struct unwind_trace *trace;

// UNWINDER=libunwind chooses that back end.
__attribute__((constructor(101))) static void start(void)
{
    start_unwinder(DEPTH);
    trace = new_trace(DEPTH);
    const char *choice = getenv("UNWINDER");
    if (choice && *choice == 'l' && unwind_use_libunwind())
        abort();
}

static bool print_frame(uintptr_t address, void *unused)
{
    (void)unused;
    Dl_info info;
    bool is_named = dladdr((void *)address, &info) && info.dli_sname;
    printf(" %s", is_named ? info.dli_sname : unwind_module_at(address) ? "?" : "generated");
    return true;
}

// One line: the name, "whole" or "cut", and the functions from the caller outwards.
FRAME void show(void)
{
    uint64_t name = walk_from(trace, UNWIND_CALLER());
    if (walk_from(trace, UNWIND_CALLER()) != name)
        abort();
    printf("%" PRIx64 " %s", name, unwind_is_cut(trace) ? "cut" : "whole");
    for (unsigned level = unwind_count(trace); level-- > 0;)
        print_frame(unwind_address(trace, level), NULL);
    puts("");
}

#endif
