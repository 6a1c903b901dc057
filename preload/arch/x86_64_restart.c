// Making a system call again after one of our signal handlers has failed it. The kernel has
// overwritten the call's number by then, so it has to be found elsewhere. If it is not, the call
// fails with EINTR.
#include "preload/arch/stubs.h"
#include "preload/next.h"
#include "preload/os.h"
#include "preload/symbols.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/select.h>
#include <time.h>

enum {
    MOVE_TO_EAX = 0xb8,
    LONGEST_PRELUDE = 16,
    PAGE = 4096,
    MOST_ERRNO = 4095,
    SHARED_SITES = 2, // with and without cancellation
    STACK_PLACES = 16,
};

static const int REGISTER_PLACES[] = {REG_RBX, REG_RBP, REG_R12, REG_R13, REG_R14, REG_R15};

// From glibc 2.41 on, all waits share their syscall instructions, and the number is an argument.
static struct sighting {
    greg_t pc;
    uint64_t places; // a bit for each that held the number
    bool is_in_code;
} shared_sites[SHARED_SITES], last_sighting;

static long number_sought;

// The length of an instruction that loads an argument from the stack, or zero.
static size_t argument_load_before(const unsigned char *end)
{
    // mov disp8(%rsp), with a register other than eax
    if (end[-4] != 0x8b || (end[-3] & 0xc7) != 0x44 || end[-3] == 0x44 || end[-2] != 0x24)
        return 0;
    return (end[-5] & 0xf3) == 0x40 ? 5 : 4;
}

// Elsewhere, the instruction before the call has loaded its number.
static long number_in_code(const unsigned char *pc, const greg_t *registers)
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

static long value_at(const greg_t *registers, int place)
{
    return place < STACK_PLACES ? ((const long *)registers[REG_RSP])[place]
                                : registers[REGISTER_PLACES[place - STACK_PLACES]];
}

static void on_trial_signal(int number, siginfo_t *info, void *context)
{
    (void)number, (void)info;
    const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    last_sighting =
        (struct sighting){.pc = registers[REG_RIP],
                          .is_in_code = number_in_code((const unsigned char *)registers[REG_RIP],
                                                       registers) == number_sought};
    for (int i = 0; i < STACK_PLACES + (int)(sizeof REGISTER_PLACES / sizeof(int)); i++)
        last_sighting.places |= (uint64_t)(value_at(registers, i) == number_sought) << i;
}

// The signal is pending, and comes as soon as the call unblocks it.
static struct sighting interrupt(long call, int signal_number)
{
    sigset_t others;
    memset(&others, 0xff, sizeof others);
    sigdelset(&others, signal_number);
    number_sought = call;
    last_sighting = (struct sighting){0};
    if (raw_syscall(SYS_tgkill, os_pid(), os_tid(), signal_number))
        return last_sighting;
    struct timespec moment = {.tv_nsec = 1000000};
    if (call == SYS_ppoll)
        ((__typeof__(ppoll) *)symbol_in(&next.libc, "ppoll"))(NULL, 0, &moment, &others);
    else
        ((__typeof__(pselect) *)symbol_in(&next.libc, "pselect"))(0, NULL, NULL, NULL, &moment,
                                                                  &others);
    return last_sighting;
}

static struct sighting find_shared_site(int signal_number)
{
    struct sighting first = interrupt(SYS_ppoll, signal_number);
    struct sighting second = interrupt(SYS_pselect6, signal_number);
    return (struct sighting){first.pc, first.pc == second.pc ? first.places & second.places : 0,
                             first.is_in_code && second.is_in_code};
}

bool context_learn_calls(int signal_number)
{
    struct sigaction trial = {.sa_sigaction = on_trial_signal, .sa_flags = SA_SIGINFO}, usual;
    uint64_t mask = os_block_signals();
    if (next.sigaction(signal_number, &trial, &usual) == 0) {
        int state;
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
        shared_sites[0] = find_shared_site(signal_number);
        pthread_setcancelstate(state, NULL);
        // libc's own copy of the flag decides which way it takes. Clearing it is always safe.
        char *alone = symbol_in(&next.libc, "__libc_single_threaded"), was_alone = *alone;
        *alone = false;
        shared_sites[1] = find_shared_site(signal_number);
        *alone = was_alone;
        next.sigaction(signal_number, &usual, NULL);
    }
    os_restore_signals(mask);
    return (shared_sites[0].places || shared_sites[0].is_in_code) &&
           (shared_sites[1].places || shared_sites[1].is_in_code);
}

static long interrupted_call(const greg_t *registers)
{
    for (size_t i = 0; i < SHARED_SITES; i++) {
        const struct sighting *site = &shared_sites[i];
        if (site->places && site->pc == registers[REG_RIP])
            return value_at(registers, __builtin_ctzll(site->places));
    }
    return number_in_code((const unsigned char *)registers[REG_RIP], registers);
}

void context_restart_call(ucontext_t *context)
{
    greg_t *registers = context->uc_mcontext.gregs;
    if (registers[REG_RAX] != -EINTR)
        return;
    long call = interrupted_call(registers);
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
