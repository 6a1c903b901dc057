#include "common/raw_syscall.h"
#include "preload/arch/stubs.h"

#include <errno.h>
#include <string.h>
#include <time.h>

enum {
    MOVE_TO_EAX = 0xb8,
    PAGE = 4096
};

void context_describe(const ucontext_t *context, struct message_shot *shot)
{
    const mcontext_t *machine = &context->uc_mcontext;
    shot->stack_pointer = (uint64_t)machine->gregs[REG_RSP] - PROCESSOR_RED_ZONE;
    shot->registers[0] =
        (struct span){(uintptr_t)machine->gregs, (uintptr_t)&machine->gregs[REG_RSP]};
    if (machine->fpregs)
        shot->registers[1] =
            (struct span){(uintptr_t)machine->fpregs->_xmm, (uintptr_t)&machine->fpregs->_xmm[16]};
}

// The kernel has overwritten the call's number, so it is read from the code before `pc`.
static long interrupted_call(const unsigned char *pc)
{
    if ((uintptr_t)pc % PAGE < 7 || memcmp(pc - 2, "\x0f\x05", 2) != 0)
        return -1;
    if (memcmp(pc - 4, "\x31\xc0", 2) == 0) // xor %eax, %eax
        return SYS_read;
    return pc[-7] == MOVE_TO_EAX && !pc[-4] && !pc[-3] ? pc[-6] | pc[-5] << 8 : -1;
}

void context_restart_call(ucontext_t *context)
{
    greg_t *registers = context->uc_mcontext.gregs;
    // The syscall instruction leaves its return address in rcx.
    if (registers[REG_RAX] != -EINTR || registers[REG_RCX] != registers[REG_RIP])
        return;
    long call = interrupted_call((const unsigned char *)registers[REG_RIP]);
    if (call < 0 || call == SYS_close)
        return;
    // A sleep goes on with what is left of it, where the kernel has said how much that is.
    if (call == SYS_clock_nanosleep && registers[REG_R10] && !(registers[REG_RSI] & TIMER_ABSTIME))
        registers[REG_RDX] = registers[REG_R10];
    registers[REG_RAX] = call;
    registers[REG_RIP] -= 2;
}
