// What the whole collector shares: the options, the clock, and giving up.
#ifndef COLLECTOR_RUN_H
#define COLLECTOR_RUN_H

#include "common/options.h"
#include "common/session.h"

// Blocks' ages are kept in ticks.
enum {
    TICKS_PER_SECOND = 100
};

extern struct run {
    struct options options;
    struct session session;
    double started; // on the monotonic clock
} run;

void run_start_clock(void);

// Since the recording started.
double run_seconds(void);
uint32_t run_ticks(void);

// Ends the collector. The database keeps what was committed and is marked with the reason, and
// the processes run on unrecorded.
__attribute__((noreturn, format(printf, 1, 2))) void run_fail(const char *format, ...);

// What run_fail does with the reason before the collector exits.
void run_on_failure(void (*handler)(const char *reason));

#endif
