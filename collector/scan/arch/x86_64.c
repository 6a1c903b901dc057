#include "collector/scan/arch.h"
#include "common/processor.h"

#include <elf.h>
#include <stddef.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>

// In the XSAVE layout, the vector registers begin after the x87 state.
enum {
    XSAVE_WORDS = 1536,
    FIRST_VECTOR_WORD = 20
};

static const uint8_t SYSTEM_CALL[] = {0x0f, 0x05}, RETURN = 0xc3;

enum {
    SHADOW_STACK_NOTE = 0x204 // NT_X86_SHSTK, which older headers lack
};

void arch_before_stop(pid_t tid)
{
    (void)tid;
}

void arch_read_registers(struct thread_state *thread)
{
    struct user_regs_struct r;
    if (ptrace(PTRACE_GETREGS, thread->tid, NULL, &r))
        return;
    thread->stack_pointer = r.rsp - PROCESSOR_RED_ZONE;
    uint64_t general[] = {r.rax, r.rbx, r.rcx, r.rdx, r.rsi, r.rdi, r.rbp, r.rsp,     r.r8,
                          r.r9,  r.r10, r.r11, r.r12, r.r13, r.r14, r.r15, r.fs_base, r.gs_base};
    for (size_t i = 0; i < COUNT_OF(general); i++)
        VECTOR_PUSH(&thread->registers, general[i]);
    // No vector register is preserved across a call, so none is live during a system call.
    if ((long)r.orig_rax >= 0)
        return;

    uint64_t words[XSAVE_WORDS];
    struct iovec area = {words, sizeof words};
    if (ptrace(PTRACE_GETREGSET, thread->tid, NT_X86_XSTATE, &area) &&
        ptrace(PTRACE_GETREGSET, thread->tid, NT_PRFPREG, &area))
        return;
    for (size_t i = FIRST_VECTOR_WORD; i < area.iov_len / sizeof *words; i++)
        if (words[i])
            VECTOR_PUSH(&thread->registers, words[i]);
}

// An aligned word never reaches into the next page, which may not be there.
static uint8_t code_at(pid_t tid, uint64_t pc)
{
    return (uint8_t)((uint64_t)ptrace(PTRACE_PEEKTEXT, tid, pc - pc % 8, NULL) >> 8 * (pc % 8));
}

// The kernel keeps orig_rax until the thread runs again, even once it has set the thread back to
// make the call anew, with the number in rax, or has sent it into a handler. Only the code tells:
// with FRED, the syscall instruction no longer leaves its return address in rcx.
static bool has_result(pid_t tid, const struct user_regs_struct *r)
{
    return (long)r->orig_rax >= 0 && code_at(tid, r->rip - 2) == SYSTEM_CALL[0] &&
           code_at(tid, r->rip - 1) == SYSTEM_CALL[1];
}

bool arch_ending_call(pid_t tid, struct system_call *call, long *result)
{
    struct user_regs_struct r;
    if (ptrace(PTRACE_GETREGS, tid, NULL, &r) || !has_result(tid, &r))
        return false;
    *call = (struct system_call){(long)r.orig_rax, {r.rdi, r.rsi, r.rdx, r.r10, r.r8, r.r9}};
    *result = (long)r.rax;
    return true;
}

static bool push(pid_t tid, struct user_regs_struct *r, uint64_t word)
{
    r->rsp -= sizeof word;
    return ptrace(PTRACE_POKEDATA, tid, r->rsp, word) == 0;
}

bool arch_has_shadow_stack(pid_t tid)
{
    uint64_t pointer;
    return !ptrace(PTRACE_GETREGSET, tid, SHADOW_STACK_NOTE,
                   &(struct iovec){&pointer, sizeof pointer});
}

bool arch_prepare_rest(pid_t tid, uint64_t stub)
{
    struct user_regs_struct r;
    if (ptrace(PTRACE_GETREGS, tid, NULL, &r))
        return false;
    // From glibc 2.41 on, pthread_cancel acts only on a thread that waits at libc's own syscall
    // instruction. A return follows that one, so the thread can wait there and reach the stub
    // after.
    bool stays = code_at(tid, r.rip) == RETURN;
    if (stays && arch_has_shadow_stack(tid))
        return false;
    // An earlier shot may have made the frame already.
    if ((stays ? (uint64_t)ptrace(PTRACE_PEEKDATA, tid, r.rsp, NULL) : r.rip) != stub) {
        r.rsp -= PROCESSOR_RED_ZONE;
        if (!push(tid, &r, r.rip) || !push(tid, &r, r.rdx) || !push(tid, &r, r.rsi) ||
            (stays && !push(tid, &r, stub)))
            return false;
    }
    r.rip = stays ? r.rip : stub;
    r.rsi += r.rax;
    r.rdx -= r.rax;
    r.rax = 0;
    return ptrace(PTRACE_SETREGS, tid, NULL, &r) == 0;
}

void arch_set_result(pid_t tid, const struct system_call *call, long result)
{
    (void)call;
    ptrace(PTRACE_POKEUSER, tid, offsetof(struct user, regs.rax), result);
}

void arch_yield_to_handler(pid_t tid, int signal, bool is_first)
{
    (void)tid, (void)signal, (void)is_first;
}

void arch_reenter_wait(pid_t tid)
{
    (void)tid;
}
