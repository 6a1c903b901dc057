// aarch64 has no cached unwinder: all but the first frame of a stack comes from libunwind.
#include "unwind/arch.h"
#include "unwind/system.h"

enum {
    FRAME_POINTER = 29,
    LINK_REGISTER = 30,
    STACK_POINTER = 31
};

// The cursor's size leaves room to spare.
const struct libunwind_abi arch_libunwind = {"aarch64", 512, LINK_REGISTER, STACK_POINTER,
                                             FRAME_POINTER};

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

void arch_set_context(ucontext_t *context, struct unwind_start frame)
{
    context->uc_mcontext.pc = frame.pc;
    context->uc_mcontext.sp = frame.sp;
    context->uc_mcontext.regs[FRAME_POINTER] = frame.fp;
    context->uc_mcontext.regs[LINK_REGISTER] = frame.pc;
}

// A frame record does not tell the caller's stack pointer, so code without a table ends the walk.
bool arch_cross(struct unwind_start *frame, bool is_interrupted, struct stack_view *view,
                enum outcome *outcome)
{
    (void)view;
    *outcome = stack_is_process_start(frame->sp) ? OUTCOME_ROOT : OUTCOME_LOST;
    return is_interrupted || system_page_is_readable(frame->pc - 1);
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
    return trace_finish(trace, pc, false);
}

bool arch_each(const ucontext_t *context, bool (*visit)(uintptr_t, void *), void *data)
{
    visit(context->uc_mcontext.pc, data);
    return false;
}
