// x86-64's conventions for system calls and contexts.
#include "unwind/arch.h"
#include "unwind/system.h"

long system_call(long number, long first, long second, long third, long fourth, long fifth,
                 long sixth)
{
    register long r10 __asm__("r10") = fourth;
    register long r8 __asm__("r8") = fifth;
    register long r9 __asm__("r9") = sixth;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(first), "S"(second), "d"(third), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return number;
}

uintptr_t arch_context_return(const ucontext_t *context)
{
    return *(const uintptr_t *)context->uc_mcontext.gregs[REG_RSP];
}

bool unwind_has_cached(void)
{
    return true;
}
