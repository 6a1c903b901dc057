// The program cannot see a tracer through its error state: errno is zero when main starts and
// survives allocator calls that succeed, and so does a pending dlerror message.
// expect: live churn 0 0
// expect: live first_aligned_call 1 64
#define _GNU_SOURCE
#include "case.h"
#include <dlfcn.h>
#include <errno.h>

// Reads errno from memory, as the compiler assumes that free leaves it alone.
static NOINLINE int current_errno(void)
{
    return errno;
}

// Makes enough calls for a tracer to fill and flush its buffers.
static NOINLINE void churn(void)
{
    for (size_t i = 0; i < 20000; i++) {
        errno = EDOM;
        void *block = i % 2 ? malloc(1 + i % 500) : calloc(1, 1 + i % 500);
        CHECK(block && current_errno() == EDOM);
        block = realloc(block, 600 + i % 500);
        CHECK(block && current_errno() == EDOM);
        free(block);
        CHECK(current_errno() == EDOM);
    }
}

// A wrapper that looks up the real function on first use would clear the message here.
static NOINLINE void first_aligned_call(void)
{
    keep(aligned_alloc(64, 64));
}

int main(void)
{
    int errno_at_start = current_errno();
    puts("checking");
    churn();
    CHECK(!dlsym(RTLD_DEFAULT, "no_such_symbol"));
    first_aligned_call();
    CHECK(dlerror());
    CHECK(errno_at_start == 0);
    scrub();
}
