// A hidden alternate stack for each thread, on which a stack overflow can be handled. One that the
// program sets takes its place. Stacks are never unmapped, but pass on to later threads.
#ifndef PRELOAD_PROCESS_SIGNAL_STACK_H
#define PRELOAD_PROCESS_SIGNAL_STACK_H

#include "common/protocol/message.h"

// Gives the calling thread its stack. The span is empty if there is none to be had.
struct span signal_stack_install(void);

// Keeps the calling thread's stack for it, now that it has another id.
struct span signal_stack_after_fork(void);

#endif
