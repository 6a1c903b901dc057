#include "tools/report/base/progress.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#define WIPE_LINE "\r\033[K"

static _Atomic(const char *) current_phase = "reading the suppressions";
static atomic_uint ticks;
static bool started;

static void put(const char *text)
{
    ssize_t written = write(STDERR_FILENO, text, strlen(text));
    (void)written; // progress that cannot be shown is no loss
}

static void draw(int signal_number)
{
    static const char *const dots[] = {"", ".", "..", "..."};
    (void)signal_number;
    int saved_errno = errno;
    put(WIPE_LINE "memleak-report: ");
    put(current_phase);
    put(dots[++ticks % 4]);
    errno = saved_errno;
}

void progress_start(void)
{
    if (!isatty(STDERR_FILENO))
        return;
    started = true;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = draw, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_sec = 1, .it_interval.tv_usec = 250000},
              NULL);
}

void progress_phase(const char *phase)
{
    current_phase = phase;
}

void progress_stop(void)
{
    if (!started)
        return;
    started = false;
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    if (ticks)
        put(WIPE_LINE);
}
