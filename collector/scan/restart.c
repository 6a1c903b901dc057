#include "collector/scan/restart.h"

#include "collector/run.h"
#include "collector/scan/arch.h"
#include "collector/scan/procfs.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>

enum {
    // The kernel's ERESTARTNOHAND: restart, unless a signal handler is to run, which is owed EINTR.
    RESTART_UNLESS_HANDLED = 514,
    // Going to sleep again in the restarted call, and stopping for us.
    SLEEPS_BETWEEN_STOPS = 2,
};

static double seconds_at(struct remote *remote, uint64_t address)
{
    struct timespec time;
    if (!address || remote_read(remote, address, &time, sizeof time) != sizeof time)
        return -1;
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// The call's time-out, or a negative number; and in `result`, what it returns when that runs out.
static double timeout_of(struct remote *remote, const struct system_call *call, long *result)
{
    *result = call->number == SYS_rt_sigtimedwait || call->number == SYS_semtimedop ? -EAGAIN : 0;
    switch (call->number) {
#ifdef SYS_epoll_wait
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
        return (int)call->arguments[3] / 1000.0;
    case SYS_epoll_pwait2:
    case SYS_semtimedop:
        return seconds_at(remote, call->arguments[3]);
    case SYS_rt_sigtimedwait:
        return seconds_at(remote, call->arguments[2]);
    case SYS_io_getevents:
        return seconds_at(remote, call->arguments[4]);
    default:
        return -1;
    }
}

static bool is_overdue(struct restarts *restarts, pid_t tid, double timeout)
{
    double now = run_seconds();
    struct timed_wait wait = {tid, procfs_status(tid, "voluntary_ctxt_switches"), now + timeout};
    for (size_t i = 0; i < restarts->earlier.count; i++) {
        const struct timed_wait *earlier = &restarts->earlier.items[i];
        if (earlier->tid == tid && wait.sleeps - earlier->sleeps <= SLEEPS_BETWEEN_STOPS)
            wait.deadline = earlier->deadline;
    }
    if (now >= wait.deadline)
        return true;
    VECTOR_PUSH(&restarts->current, wait);
    return false;
}

void restart_thread(struct restarts *restarts, struct remote *remote, pid_t tid)
{
    struct system_call call;
    // The descriptor is closed whatever close returns.
    if (!arch_interrupted_call(tid, &call) || call.number == SYS_close)
        return;
    long timed_out;
    double timeout = timeout_of(remote, &call, &timed_out);
    bool overdue = timeout >= 0 && is_overdue(restarts, tid, timeout);
    arch_set_result(tid, overdue ? timed_out : -RESTART_UNLESS_HANDLED);
}

void restart_end_round(struct restarts *restarts)
{
    free(restarts->earlier.items);
    VECTOR_COPY(&restarts->earlier, &restarts->current);
    restarts->current.count = 0;
}

void restart_free(struct restarts *restarts)
{
    free(restarts->earlier.items);
    free(restarts->current.items);
    *restarts = (struct restarts){0};
}
