// The system call that a stopped thread is in. Before it stops a thread, this kernel forgets that
// the thread was in a call, and either has put the result over the first argument or has moved the
// thread back to make the call again. See do_signal in its arch/arm64/kernel/signal.c.
#include "collector/scan/arch.h"
#include "collector/scan/arch/aarch64_state.h"
#include "collector/scan/restart.h"
#include "common/procfs.h"

#include <elf.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

static const uint32_t SYSTEM_CALL = 0xd4000001, RETURN = 0xd65f03c0;

enum {
    RESTART_UNLESS_HANDLED = 514,
    SLEEPERS = 1024,
    SYSTEM_CALL_STOP = SIGTRAP | 0x80,
    FRAME_REACH = 16 << 10,     // how far below the stack pointer a signal's frame begins, at most
    GUARDED_STACK_NOTE = 0x410, // NT_ARM_GCS, which older headers lack
};

static bool get_registers(pid_t tid, struct user_regs_struct *r)
{
    return state_get(tid, NT_PRSTATUS, r, sizeof *r);
}

static bool set_registers(pid_t tid, const struct user_regs_struct *r)
{
    return state_set(tid, NT_PRSTATUS, r, sizeof *r);
}

static uint32_t instruction_at(pid_t tid, uint64_t pc)
{
    return (uint32_t)((uint64_t)ptrace(PTRACE_PEEKTEXT, tid, pc - pc % 8, NULL) >> 8 * (pc % 8));
}

static void set_call_number(pid_t tid, int number)
{
    state_set(tid, NT_ARM_SYSTEM_CALL, &number, sizeof number);
}

// A line of /proc/TID/syscall.
struct seen_call {
    pid_t tid;
    uint64_t number, arguments[6], sp, pc;
};

// By thread id. One that loses its place is treated as if it had been running.
static _Thread_local struct seen_call sleepers[SLEEPERS];

static struct seen_call see_call(pid_t tid)
{
    char text[256] = "", *at;
    procfs_read(tid, "syscall", text, sizeof text);
    struct seen_call seen = {.tid = tid, .number = strtoull(text, &at, 10)};
    for (size_t i = 0; i < COUNT_OF(seen.arguments); i++)
        seen.arguments[i] = strtoull(at, &at, 16);
    seen.sp = strtoull(at, &at, 16);
    seen.pc = strtoull(at, &at, 16);
    return seen;
}

void arch_before_stop(pid_t tid)
{
    sleepers[tid % SLEEPERS] = see_call(tid);
}

static bool was_asleep_in(pid_t tid, const struct user_regs_struct *r, uint64_t *first_argument)
{
    const struct seen_call *seen = &sleepers[tid % SLEEPERS];
    *first_argument = seen->arguments[0];
    return seen->tid == tid && seen->number == r->regs[CALL_NUMBER_REGISTER] && seen->sp == r->sp &&
           seen->pc == r->pc && memcmp(seen->arguments + 1, r->regs + 1, 5 * sizeof *r->regs) == 0;
}

// For a thread that was not yet asleep. Told that it is in a call, some kernels show the first
// argument of its latest one. Others overwrite that with the result.
static bool ask_first_argument(pid_t tid, const struct user_regs_struct *r, uint64_t *argument)
{
    set_call_number(tid, SYS_getpid);
    struct seen_call seen = see_call(tid);
    set_call_number(tid, NO_CALL);
    *argument = seen.arguments[0];
    return seen.number == SYS_getpid && *argument != r->regs[0];
}

// A handler that returns to just after a call leaves the registers as a stop in that call would,
// but then the latest call is rt_sigreturn. Its frame is still under the stack pointer. An older
// frame that matches shows that the program has met this very result before.
static bool has_left_handler(pid_t tid, const struct user_regs_struct *r)
{
    enum {
        PIECE = 4096,
        PIECES = FRAME_REACH / PIECE
    };
    char below[FRAME_REACH] = {0};
    uint64_t top = (r->sp + PIECE - 1) & -(uint64_t)PIECE;
    for (size_t i = 0; i < PIECES; i++)
        process_vm_readv(tid, &(struct iovec){below + i * PIECE, PIECE}, 1,
                         &(struct iovec){(void *)(top - FRAME_REACH + i * PIECE), PIECE}, 1, 0);
    return memmem(below, FRAME_REACH - (top - r->sp), r, offsetof(struct user_regs_struct, pstate));
}

static mode_t type_of_descriptor(pid_t tid, uint64_t descriptor)
{
    struct stat file;
    return procfs_descriptor(tid, (int)descriptor, &file) ? file.st_mode & S_IFMT : S_IFREG;
}

// Whether a stop can have ended the call so. This also guards against a handler that ran on an
// alternate stack, whose frame cannot be found.
static bool may_be_our_doing(pid_t tid, const struct system_call *call, long result)
{
    uint64_t first = call->arguments[0];
    switch (call->number) {
    case SYS_epoll_pwait:
    case SYS_epoll_pwait2:
    case SYS_io_uring_enter:
        return result == -EINTR && type_of_descriptor(tid, first) == 0;
    case SYS_rt_sigtimedwait:
    case SYS_io_getevents:
        errno = 0;
        return result == -EINTR && (ptrace(PTRACE_PEEKDATA, tid, first, NULL), !errno);
    case SYS_semop:
    case SYS_semtimedop:
        return result == -EINTR;
    case SYS_write:
    case SYS_read:
        if (result > 0)
            return type_of_descriptor(tid, first) != S_IFREG;
        // fall through
    case SYS_readv:
    case SYS_recvfrom:
    case SYS_recvmsg:
    case SYS_recvmmsg:
    case SYS_accept:
    case SYS_accept4:
    case SYS_connect:
    case SYS_writev:
    case SYS_sendto:
    case SYS_sendmsg:
    case SYS_sendmmsg:
    case SYS_sendfile:
        return type_of_descriptor(tid, first) == S_IFSOCK;
    default:
        return false;
    }
}

bool arch_ending_call(pid_t tid, struct system_call *call, long *result)
{
    struct user_regs_struct r;
    int number;
    if (!get_registers(tid, &r) || !state_get(tid, NT_ARM_SYSTEM_CALL, &number, sizeof number))
        return false;
    call->number = (int)r.regs[CALL_NUMBER_REGISTER];
    memcpy(call->arguments, r.regs, sizeof call->arguments);
    *result = (long)r.regs[0];
    if (number != NO_CALL) // only a tracer that follows calls sees this stop
        return true;
    if (instruction_at(tid, r.pc) == SYSTEM_CALL) {
        *result = -RESTART_UNLESS_HANDLED;
        return true;
    }
    return (*result == -EINTR || *result > 0) &&
           instruction_at(tid, r.pc - INSTRUCTION_SIZE) == SYSTEM_CALL &&
           (was_asleep_in(tid, &r, call->arguments) ||
            (ask_first_argument(tid, &r, call->arguments) && !has_left_handler(tid, &r))) &&
           may_be_our_doing(tid, call, *result);
}

bool arch_has_shadow_stack(pid_t tid)
{
    uint64_t enabled[3];
    return state_get(tid, GUARDED_STACK_NOTE, enabled, sizeof enabled) && enabled[0] & 1;
}

bool arch_prepare_rest(pid_t tid, uint64_t stub)
{
    struct user_regs_struct r;
    if (!get_registers(tid, &r) || arch_has_shadow_stack(tid))
        return false;
    // As on x86-64, a thread stays at libc's own instruction if it can, for pthread_cancel.
    bool stays = instruction_at(tid, r.pc) == RETURN;
    unsigned long long *next = stays ? &r.regs[LINK_REGISTER] : &r.pc;
    // An earlier shot may have made the frame already.
    if (*next != stub) {
        const uint64_t frame[] = {r.regs[1], r.regs[2], *next, r.regs[LINK_REGISTER]};
        r.sp -= sizeof frame;
        for (size_t i = 0; i < COUNT_OF(frame); i++)
            if (ptrace(PTRACE_POKEDATA, tid, r.sp + i * sizeof *frame, frame[i]))
                return false;
    }
    *next = stub;
    r.regs[1] += r.regs[0];
    r.regs[2] -= r.regs[0];
    r.regs[0] = 0;
    return set_registers(tid, &r);
}

void arch_set_result(pid_t tid, const struct system_call *call, long result)
{
    struct user_regs_struct r;
    if (!get_registers(tid, &r))
        return;
    r.regs[0] = restart_is_due(result) ? call->arguments[0] : (uint64_t)result;
    r.pc -= restart_is_due(result) ? INSTRUCTION_SIZE : 0;
    set_registers(tid, &r);
}

static uint64_t signal_set(const char *status, const char *label)
{
    const char *line = strstr(status, label);
    return line ? strtoull(line + strlen(label), NULL, 16) : 0;
}

void arch_yield_to_handler(pid_t tid, int signal, bool is_first)
{
    char status[8192] = "";
    struct user_regs_struct r;
    procfs_read(tid, "status", status, sizeof status);
    uint64_t due = signal_set(status, "\nSigPnd:") | (signal ? UINT64_C(1) << (signal - 1) : 0) |
                   (is_first ? signal_set(status, "\nShdPnd:") : 0);
    if (!(due & signal_set(status, "\nSigCgt:") & ~signal_set(status, "\nSigBlk:")) ||
        !get_registers(tid, &r) || instruction_at(tid, r.pc) != SYSTEM_CALL)
        return;
    r.regs[0] = (uint64_t)-EINTR;
    r.pc += INSTRUCTION_SIZE;
    set_registers(tid, &r);
}

// The waits that a stop leaves the kernel to restart, and that cannot be left half done.
static bool is_plain_wait(pid_t tid, const struct user_regs_struct *r)
{
    switch (r->regs[CALL_NUMBER_REGISTER]) {
    case SYS_read:
        return type_of_descriptor(tid, r->regs[0]) != S_IFREG;
    case SYS_accept:
    case SYS_accept4:
    case SYS_clock_nanosleep:
    case SYS_futex:
    case SYS_nanosleep:
    case SYS_ppoll:
    case SYS_pselect6:
    case SYS_restart_syscall:
    case SYS_rt_sigsuspend:
    case SYS_wait4:
    case SYS_waitid:
        return true;
    default:
        return false;
    }
}

// The status of the stop that follows, or zero if it has died.
static int run_until_stop(enum __ptrace_request how, pid_t tid, int signal)
{
    int status = 0;
    ptrace(how, tid, NULL, (long)signal);
    while (waitpid(tid, &status, __WALL) < 0 && errno == EINTR)
        continue;
    return WIFSTOPPED(status) ? status : 0;
}

void arch_reenter_wait(pid_t tid)
{
    struct user_regs_struct before, after;
    uint64_t mask;
    if (!get_registers(tid, &before) || instruction_at(tid, before.pc) != SYSTEM_CALL ||
        !is_plain_wait(tid, &before) || ptrace(PTRACE_GETSIGMASK, tid, sizeof mask, &mask))
        return;
    // A signal that would come first is blocked, which puts it back in its queue.
    int status = run_until_stop(PTRACE_SYSCALL, tid, 0);
    while (status && WSTOPSIG(status) != SYSTEM_CALL_STOP) {
        ptrace(PTRACE_SETSIGMASK, tid, sizeof mask, &(uint64_t){UINT64_MAX});
        status = run_until_stop(PTRACE_SYSCALL, tid, status >> 16 ? 0 : WSTOPSIG(status));
    }
    ptrace(PTRACE_SETSIGMASK, tid, sizeof mask, &mask);
    ptrace(PTRACE_INTERRUPT, tid, NULL, NULL);
    // The stop fails a socket's wait that has a time-out.
    if (status && run_until_stop(PTRACE_CONT, tid, 0) && get_registers(tid, &after) &&
        (long)after.regs[0] == -EINTR)
        set_registers(tid, &before);
}
