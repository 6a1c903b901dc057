#include "collector/run.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

struct run run;

static void (*failure_handler)(const char *reason);

void run_start_clock(void)
{
    run.started += run_seconds();
}

double run_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9 - run.started;
}

uint32_t run_ticks(void)
{
    // After some 490 days, new blocks stop looking younger.
    double ticks = run_seconds() * TICKS_PER_SECOND, most = UINT32_MAX - 65536.0;
    return (uint32_t)(ticks < most ? ticks : most);
}

void run_on_failure(void (*handler)(const char *reason))
{
    failure_handler = handler;
}

void run_fail(const char *format, ...)
{
    static atomic_flag failing = ATOMIC_FLAG_INIT;
    char reason[SESSION_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (failure_handler && !atomic_flag_test_and_set(&failing))
        failure_handler(reason);
    _exit(1);
}
