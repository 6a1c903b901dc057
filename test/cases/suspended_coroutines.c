// Suspended coroutines hold the only pointers to their blocks, on a mapped stack, on a heap stack,
// and on a heap stack that is itself lost.
// expect: reachable on_mapped_stack 1 32
// expect: reachable on_heap_stack 1 48
// expect: indirect on_lost_stack 1 64
// expect: definite abandon_coroutine 1 262144
// stack: on_heap_stack coroutine_main
#include "case.h"
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

enum {
    SIZE = 256 * 1024
};

static ucontext_t scheduler;
static void (*allocate)(void *volatile *slot);
static void *volatile mapped, *volatile heap;

static NOINLINE void on_mapped_stack(void *volatile *slot)
{
    *slot = calloc(1, 32);
}
static NOINLINE void on_heap_stack(void *volatile *slot)
{
    *slot = calloc(1, 48);
}
static NOINLINE void on_lost_stack(void *volatile *slot)
{
    *slot = calloc(1, 64);
}

static NOINLINE void coroutine_main(void)
{
    ucontext_t suspended;
    void *volatile held;
    allocate(&held);
    scrub();
    CHECK(swapcontext(&suspended, &scheduler) == 0);
    free(held);
}

static NOINLINE void start(void *stack, void (*allocator)(void *volatile *slot))
{
    ucontext_t context;
    CHECK(stack && stack != MAP_FAILED && getcontext(&context) == 0);
    context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = SIZE};
    context.uc_link = NULL;
    makecontext(&context, coroutine_main, 0);
    allocate = allocator;
    CHECK(swapcontext(&scheduler, &context) == 0);
    memset(&scheduler, 0, sizeof scheduler);
}

static NOINLINE void abandon_coroutine(void)
{
    start(calloc(1, SIZE), on_lost_stack);
    keep(NULL);
}

int main(void)
{
    puts("starting");
    mapped = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    heap = calloc(1, SIZE);
    start(mapped, on_mapped_stack);
    start(heap, on_heap_stack);
    abandon_coroutine();
    scrub();
    return 0;
}
