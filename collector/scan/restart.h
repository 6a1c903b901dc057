// Keeping a heap shot from failing system calls. A ptrace stop makes epoll_wait, sigtimedwait,
// semop and socket calls with a time-out fail with EINTR, where the kernel restarts most others
// itself. It also cuts short a blocking transfer that has moved some of its bytes.
#ifndef COLLECTOR_SCAN_RESTART_H
#define COLLECTOR_SCAN_RESTART_H

#include "collector/scan/arch.h"

// A restarted wait begins its time-out again, so frequent shots would keep it from ever ending.
// These are remembered from one stop to the next, to end them once they are overdue.
struct timed_wait {
    pid_t tid;
    struct system_call call;
    uint64_t sleeps, run_ns; // of the thread so far: much more of either means another wait
    double timeout, deadline;
};

// All zeros is the start.
struct restarts {
    VECTOR(struct timed_wait) earlier, current;
    uint64_t transfer_stub; // see struct message_layout; set by the caller
};

// Call the first for each thread that has stopped, and the second once they all have. The first
// returns whether the thread will go back into a call that it would otherwise have left.
bool restart_thread(struct restarts *restarts, struct remote *remote, pid_t tid);
void restart_end_round(struct restarts *restarts);

// After a round, for a thread that has run on our behalf and is still in the same wait.
void restart_excuse(struct restarts *restarts, pid_t tid);

// restart_thread, with what arch_ending_call said before the thread was borrowed.
bool restart_call(struct restarts *restarts, struct remote *remote, pid_t tid,
                  const struct system_call *call, long result);

// Whether the kernel will make the call again, having left this result for now.
bool restart_is_due(long result);

// Whether a stop can make such a call return with some of its bytes; and whether it may have done
// so to one that restart_thread can finish.
bool restart_is_transfer(long number);
bool restart_is_cut_short(const struct remote *remote, const struct system_call *call, long result);

void restart_free(struct restarts *restarts);

#endif
