#include "common/raw_syscall.h"
#include "preload/arch/stubs.h"
#include "preload/next.h"

#include <errno.h>
#include <string.h>
#include <time.h>

enum {
    MOVE_TO_EAX = 0xb8,
    LONGEST_PRELUDE = 16,
    PAGE = 4096,
    MOST_ERRNO = 4095,
    // In the unused end of the FXSAVE area, the kernel says how much more it has saved.
    XSAVE_NOTE_OFFSET = 464,
};

// memmove may hold the only copy of a pointer in a register's upper lanes.
static size_t vector_state_size(const struct _libc_fpstate *state)
{
    const struct _fpx_sw_bytes *note = (const void *)((const char *)state + XSAVE_NOTE_OFFSET);
    return note->magic1 == FP_XSTATE_MAGIC1 ? note->xstate_size : XSAVE_NOTE_OFFSET;
}

void context_describe(const ucontext_t *context, struct message_shot *shot)
{
    const mcontext_t *machine = &context->uc_mcontext;
    shot->stack_pointer = (uint64_t)machine->gregs[REG_RSP] - PROCESSOR_RED_ZONE;
    shot->registers[0] =
        (struct span){(uintptr_t)machine->gregs, (uintptr_t)&machine->gregs[REG_RSP]};
    if (machine->fpregs)
        shot->registers[1] =
            (struct span){(uintptr_t)machine->fpregs->_xmm,
                          (uintptr_t)machine->fpregs + vector_state_size(machine->fpregs)};
}

// The length of an instruction that loads an argument from the stack, or zero.
static size_t argument_load_before(const unsigned char *end)
{
    // mov disp8(%rsp), with a register other than eax
    if (end[-4] != 0x8b || (end[-3] & 0xc7) != 0x44 || end[-3] == 0x44 || end[-2] != 0x24)
        return 0;
    return (end[-5] & 0xf3) == 0x40 ? 5 : 4;
}

// The kernel has overwritten the call's number, so it is read from the code before `pc`.
static long interrupted_call(const unsigned char *pc, const greg_t *registers)
{
    bool readable = (uintptr_t)pc % PAGE >= LONGEST_PRELUDE || object_holds(&next.libc, pc) ||
                    object_holds(&next.library, pc);
    if (!readable || memcmp(pc - 2, "\x0f\x05", 2) != 0)
        return -1;
    const unsigned char *end = pc - 2 - argument_load_before(pc - 2);
    if (memcmp(end - 2, "\x31\xc0", 2) == 0) // xor %eax, %eax
        return SYS_read;
    if (memcmp(end - 3, "\x44\x89\xe0", 3) == 0) // mov %r12d, %eax
        return registers[REG_R12];
    return end[-5] == MOVE_TO_EAX && !end[-2] && !end[-1] ? end[-4] | end[-3] << 8 : -1;
}

void context_restart_call(ucontext_t *context)
{
    greg_t *registers = context->uc_mcontext.gregs;
    // The syscall instruction leaves its return address in rcx.
    if (registers[REG_RAX] != -EINTR || registers[REG_RCX] != registers[REG_RIP])
        return;
    long call = interrupted_call((const unsigned char *)registers[REG_RIP], registers);
    if (call < 0 || call == SYS_close)
        return;
    // A sleep goes on with what is left of it, where the kernel has said how much that is.
    if (call == SYS_clock_nanosleep && registers[REG_R10] && !(registers[REG_RSI] & TIMER_ABSTIME))
        registers[REG_RDX] = registers[REG_R10];
    registers[REG_RAX] = call;
    registers[REG_RIP] -= 2;
}

long context_syscall(long number, const long *a)
{
    register long r12 __asm__("r12") = number;
    register long r10 __asm__("r10") = a[3];
    register long r8 __asm__("r8") = a[4];
    register long r9 __asm__("r9") = a[5];
    long result;
    __asm__ volatile("mov %%r12d, %%eax; syscall"
                     : "=&a"(result)
                     : "r"(r12), "D"(a[0]), "S"(a[1]), "d"(a[2]), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    if (result >= 0 || result < -MOST_ERRNO)
        return result;
    errno = (int)-result;
    return -1;
}

uintptr_t context_transfer_stub(void)
{
    extern const char stub_finish_transfer[] __attribute__((visibility("hidden")));
    return (uintptr_t)stub_finish_transfer;
}
