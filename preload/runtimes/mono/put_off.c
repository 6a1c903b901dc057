#include "preload/runtimes/mono/put_off.h"

#include "common/protocol/managed.h"
#include "preload/os.h"

#include <stdatomic.h>
#include <time.h>

static _Atomic bool claimed;
static _Atomic int pending;
static int deadline; // the kernel's id of a timer

// A program that signals itself counts on not going on. Our own repeats are told apart so too.
static bool is_request_from_outside(int number, const siginfo_t *info)
{
    return (number == SIGHUP || number == SIGINT || number == SIGTERM) &&
           (info->si_code == SI_KERNEL || (info->si_code == SI_USER && info->si_pid != os_pid()));
}

static bool set_deadline(int number)
{
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = number};
    struct itimerspec once = {.it_value.tv_sec = WALK_PATIENCE_S};
    return raw_syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &deadline) == 0 &&
           raw_syscall(SYS_timer_settime, deadline, 0, &once, NULL) == 0;
}

bool put_off_begin(int number, const siginfo_t *info)
{
    if (!is_request_from_outside(number, info))
        return false;
    if (atomic_exchange(&claimed, true))
        return true;
    if (!set_deadline(number))
        return false;
    pending = number;
    return true;
}

bool put_off_is_pending(void)
{
    return pending;
}

// The process may live on, if the program has begun to handle the signal meanwhile.
void put_off_end(void)
{
    int number = atomic_exchange(&pending, 0);
    if (!number)
        return;
    raw_syscall(SYS_timer_delete, deadline);
    raw_syscall(SYS_kill, os_pid(), number);
    claimed = false;
}
