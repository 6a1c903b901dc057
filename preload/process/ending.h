// The last heap shot, on every way out of a process that leaves us a chance to run.
#ifndef PRELOAD_PROCESS_ENDING_H
#define PRELOAD_PROCESS_ENDING_H

#include <signal.h>

// Registers the exit handlers. They are the first, so they run last.
void ending_start(void);

// For the handler of a signal that is about to kill the process.
void ending_by_signal(int number, const siginfo_t *info, const ucontext_t *context);

#endif
