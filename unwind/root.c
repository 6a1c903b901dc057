#include "unwind/root.h"

#include "unwind/arch.h"

enum {
    SAMPLE_STACK_WORDS = 16
};

static uintptr_t context_return;

// glibc does not export the code that ends a context, so make one, never to be run, and look.
void root_init(void)
{
    uintptr_t stack[SAMPLE_STACK_WORDS] = {0};
    static ucontext_t context; // over 4 KiB on some processors
    context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&context, root_init, 0);
    context_return = arch_context_return(&context);
    context = (ucontext_t){0};
}

bool root_is_marker(uintptr_t pc)
{
    return pc == 0 || pc == context_return;
}
