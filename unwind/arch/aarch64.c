// aarch64 has no cached unwinder: all but the first frame of a stack comes from libunwind.
#include "unwind/arch.h"
#include "unwind/system.h"
#include "unwind/trace.h"

enum {
    LINK_REGISTER = 30
};

long system_call(long number, long first, long second, long third, long fourth, long fifth,
                 long sixth)
{
    register long x8 __asm__("x8") = number;
    register long x0 __asm__("x0") = first;
    register long x1 __asm__("x1") = second;
    register long x2 __asm__("x2") = third;
    register long x3 __asm__("x3") = fourth;
    register long x4 __asm__("x4") = fifth;
    register long x5 __asm__("x5") = sixth;
    __asm__ volatile("svc 0"
                     : "+r"(x0)
                     : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                     : "memory");
    return x0;
}

uintptr_t arch_context_return(const ucontext_t *context)
{
    return context->uc_mcontext.regs[LINK_REGISTER];
}

bool unwind_has_cached(void)
{
    return false;
}

size_t arch_memory_size(void)
{
    return 0;
}

void arch_init(void *memory)
{
    (void)memory;
}

void arch_forget(const struct unwind_module *module)
{
    (void)module;
}

uint64_t arch_walk(struct unwind_trace *trace, uintptr_t pc, uintptr_t sp, uintptr_t fp)
{
    (void)sp;
    (void)fp;
    trace_begin(trace);
    trace_add(pc - 1, trace);
    return trace_finish(trace, false);
}

bool unwind_each(const void *context, bool (*visit)(uintptr_t address, void *data), void *data)
{
    visit(((const ucontext_t *)context)->uc_mcontext.pc, data);
    return false;
}
