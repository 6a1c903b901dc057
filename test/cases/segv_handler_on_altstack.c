// The program finds SIGSEGV and the alternate stack unclaimed, installs its own, and recovers from
// faults. The handler allocates, so the backtrace crosses from one stack to the other.
// expect: reachable allocate_in_handler 10 320
// expect: definite leak_after_recovery 1 48
// stack: allocate_in_handler on_fault touch_page main
#include "case.h"
#include <signal.h>
#include <sys/mman.h>

enum {
    FAULTS = 10
};

static char alternate_stack[64 * 1024];
static void *volatile kept[FAULTS];
static volatile sig_atomic_t faults;
static char *page;

static NOINLINE void allocate_in_handler(void)
{
    kept[faults] = calloc(1, 32);
}

// The fault never comes from inside the allocator, so allocating here is safe.
static NOINLINE void on_fault(int number)
{
    CHECK(number == SIGSEGV && faults < FAULTS);
    allocate_in_handler();
    faults++;
    CHECK(mprotect(page, 1, PROT_READ | PROT_WRITE) == 0);
}

static NOINLINE void touch_page(void)
{
    *(volatile char *)page = 1;
}

static NOINLINE void leak_after_recovery(void)
{
    keep(malloc(48));
}

int main(void)
{
    stack_t old_stack, stack = {.ss_sp = alternate_stack, .ss_size = sizeof alternate_stack};
    struct sigaction old_action, action = {.sa_handler = on_fault, .sa_flags = SA_ONSTACK};
    CHECK(sigaltstack(&stack, &old_stack) == 0 && sigaction(SIGSEGV, &action, &old_action) == 0);
    printf("earlier handler: %s\n", old_action.sa_handler == SIG_DFL ? "none" : "set");
    printf("earlier stack: %s\n", old_stack.ss_flags & SS_DISABLE ? "none" : "set");

    page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(page != MAP_FAILED);
    for (int i = 0; i < FAULTS; i++) {
        CHECK(mprotect(page, 1, PROT_NONE) == 0);
        touch_page();
    }
    printf("recovered %d times\n", faults);
    leak_after_recovery();
    scrub();
    return 0;
}
