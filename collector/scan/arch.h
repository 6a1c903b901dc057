// What the scan needs to know of a processor.
#ifndef COLLECTOR_SCAN_ARCH_H
#define COLLECTOR_SCAN_ARCH_H

#include "collector/remote/remote.h"
#include "collector/scan/subject.h"

// To be called just before a thread is asked to stop, on the thread that traces it.
void arch_before_stop(pid_t tid);

// These functions are for a thread in a ptrace stop.
void arch_read_registers(struct thread_state *thread);

struct system_call {
    long number;
    uint64_t arguments[6];
};

// Whether the thread is on its way out of a system call that could be made again, and its result.
bool arch_ending_call(pid_t tid, struct system_call *call, long *result);

// Whether it may return only to where it was called from.
bool arch_has_shadow_stack(pid_t tid);

// For a call that has moved part of the buffer in its second and third arguments: makes it a call
// for the rest, which returns through the library's stub_finish_transfer at `stub`. That call has
// moved nothing so far, so the sum is right even if the collector dies before it has it restarted.
bool arch_prepare_rest(pid_t tid, uint64_t stub);

// Changes what that call returns, or has the kernel restart it.
void arch_set_result(pid_t tid, const struct system_call *call, long result);

// Before a thread whose call we have restarted is let go with `signal`, or none: makes the call
// fail with EINTR after all if a handler is about to run, where the kernel would not see to that.
void arch_yield_to_handler(pid_t tid, int signal, bool is_first);

// Before and after a thread is borrowed, with PTRACE_O_TRACESYSGOOD set. Where the kernel keeps
// part of an interrupted wait out of the registers, this enters the wait and interrupts it again.
// The registers then say how it goes on, and a handler ends it as it would have.
void arch_reenter_wait(pid_t tid);

#endif
