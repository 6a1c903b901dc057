#include "collector/scan/restart.h"

#include "collector/remote/sockets.h"
#include "collector/run.h"
#include "common/procfs.h"

#include <errno.h>
#include <linux/io_uring.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <time.h>

enum {
    // The kernel's ERESTARTNOHAND: restart, unless a signal handler is to run, which is owed EINTR.
    RESTART_UNLESS_HANDLED = 514,
    FIRST_RESTART = 512, // ERESTARTSYS
    LAST_RESTART = 516,  // ERESTART_RESTARTBLOCK
    // Going to sleep again in the restarted call, and stopping for us.
    SLEEPS_BETWEEN_STOPS = 2,
    RUN_NS_BETWEEN_STOPS = 5000000, // far more than that takes
};

static double seconds_at(struct remote *remote, uint64_t address)
{
    struct timespec time;
    if (!address || remote_read(remote, address, &time, sizeof time) != sizeof time)
        return -1;
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double ring_timeout(struct remote *remote, const struct system_call *call)
{
    // Later kernels have flags that make the time absolute, or keep it elsewhere.
    if (call->arguments[3] >> 1 >= IORING_ENTER_REGISTERED_RING ||
        !(call->arguments[3] & IORING_ENTER_EXT_ARG))
        return -1;
    uint64_t time = call->arguments[4] + offsetof(struct io_uring_getevents_arg, ts);
    return seconds_at(remote, remote_word(remote, time));
}

// The call's time-out, or a negative number; and in `result`, what it returns when that runs out.
static double timeout_of(struct remote *remote, const struct system_call *call, long *result)
{
    *result = -EAGAIN;
    switch (call->number) {
#ifdef SYS_epoll_wait
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
        *result = 0;
        return (int)call->arguments[3] / 1000.0;
    case SYS_epoll_pwait2:
        *result = 0;
        return seconds_at(remote, call->arguments[3]);
    case SYS_io_getevents:
        *result = 0;
        return seconds_at(remote, call->arguments[4]);
    case SYS_io_uring_enter:
        *result = -ETIME;
        return ring_timeout(remote, call);
    case SYS_semtimedop:
        return seconds_at(remote, call->arguments[3]);
    case SYS_rt_sigtimedwait:
        return seconds_at(remote, call->arguments[2]);
    case SYS_read:
    case SYS_readv:
    case SYS_recvfrom:
    case SYS_recvmsg:
    case SYS_recvmmsg:
    case SYS_accept:
    case SYS_accept4:
        return socket_timeout(remote->pid, (int)call->arguments[0], SO_RCVTIMEO);
    case SYS_connect:
        if (!socket_has(remote->pid, (int)call->arguments[0], SO_DOMAIN, AF_UNIX))
            *result = -EINPROGRESS;
        // fall through
    case SYS_write:
    case SYS_writev:
    case SYS_sendto:
    case SYS_sendmsg:
    case SYS_sendmmsg:
    case SYS_sendfile:
        return socket_timeout(remote->pid, (int)call->arguments[0], SO_SNDTIMEO);
    default:
        return -1;
    }
}

static void note_activity(struct timed_wait *wait)
{
    char times[64] = "";
    procfs_read(wait->tid, "schedstat", times, sizeof times);
    wait->run_ns = strtoull(times, NULL, 10);
    wait->sleeps = procfs_status(wait->tid, "voluntary_ctxt_switches");
}

static bool is_same_wait(const struct timed_wait *earlier, const struct timed_wait *wait)
{
    return earlier->tid == wait->tid && wait->sleeps - earlier->sleeps <= SLEEPS_BETWEEN_STOPS &&
           wait->run_ns - earlier->run_ns <= RUN_NS_BETWEEN_STOPS &&
           earlier->timeout == wait->timeout &&
           memcmp(&earlier->call, &wait->call, sizeof wait->call) == 0;
}

static bool is_overdue(struct restarts *restarts, pid_t tid, const struct system_call *call,
                       double timeout)
{
    double now = run_seconds();
    struct timed_wait wait = {tid, *call, .timeout = timeout, .deadline = now + timeout};
    note_activity(&wait);
    for (size_t i = 0; i < restarts->earlier.count; i++)
        if (is_same_wait(&restarts->earlier.items[i], &wait))
            wait.deadline = restarts->earlier.items[i].deadline;
    if (now >= wait.deadline)
        return true;
    VECTOR_PUSH(&restarts->current, wait);
    return false;
}

bool restart_is_due(long result)
{
    return result <= -FIRST_RESTART && result >= -LAST_RESTART;
}

bool restart_is_transfer(long number)
{
    return number == SYS_write || number == SYS_writev || number == SYS_sendto ||
           number == SYS_sendmsg || number == SYS_sendfile || number == SYS_recvfrom ||
           number == SYS_recvmsg;
}

// /dev/zero, /dev/random or /dev/urandom, which fill any buffer unless they are interrupted.
static bool is_endless_device(pid_t pid, int fd)
{
    struct stat file;
    return procfs_descriptor(pid, fd, &file) && S_ISCHR(file.st_mode) &&
           (file.st_rdev == makedev(1, 5) || file.st_rdev == makedev(1, 8) ||
            file.st_rdev == makedev(1, 9));
}

// A transfer that was short for a reason of its own meets that reason again, and then returns the
// same count.
bool restart_is_cut_short(const struct remote *remote, const struct system_call *call, long result)
{
    if (result <= 0 || (uint64_t)result >= call->arguments[2])
        return false;
    int fd = (int)call->arguments[0];
    uint64_t flags = call->arguments[3];
    if (call->number == SYS_recvfrom)
        return (int)flags == MSG_WAITALL && socket_has(remote->pid, fd, SO_TYPE, SOCK_STREAM);
    if (call->number == SYS_read)
        return is_endless_device(remote->pid, fd);
    return call->number == SYS_write ||
           (call->number == SYS_sendto && !(int)(flags & ~(uint64_t)(MSG_NOSIGNAL | MSG_MORE)));
}

bool restart_call(struct restarts *restarts, struct remote *remote, pid_t tid,
                  const struct system_call *call, long result)
{
    // The descriptor is closed whatever close returns.
    if (call->number == SYS_close)
        return false;
    if (restart_is_cut_short(remote, call, result)) {
        if (!restarts->transfer_stub || !arch_prepare_rest(tid, restarts->transfer_stub))
            return false;
        arch_set_result(tid, call, -RESTART_UNLESS_HANDLED);
        return true;
    }
    if (result != -EINTR)
        return false;
    double timeout = timeout_of(remote, call, &result);
    bool overdue = timeout >= 0 && is_overdue(restarts, tid, call, timeout);
    arch_set_result(tid, call, overdue ? result : -RESTART_UNLESS_HANDLED);
    return !overdue;
}

bool restart_thread(struct restarts *restarts, struct remote *remote, pid_t tid)
{
    struct system_call call;
    long result;
    return arch_ending_call(tid, &call, &result) &&
           restart_call(restarts, remote, tid, &call, result);
}

void restart_end_round(struct restarts *restarts)
{
    free(restarts->earlier.items);
    VECTOR_COPY(&restarts->earlier, &restarts->current);
    restarts->current.count = 0;
}

void restart_excuse(struct restarts *restarts, pid_t tid)
{
    for (size_t i = 0; i < restarts->earlier.count; i++)
        if (restarts->earlier.items[i].tid == tid)
            note_activity(&restarts->earlier.items[i]);
}

void restart_free(struct restarts *restarts)
{
    free(restarts->earlier.items);
    free(restarts->current.items);
    *restarts = (struct restarts){0};
}
