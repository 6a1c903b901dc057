// The thread that walks the managed heap whenever a ticket is drawn (common/protocol/managed.h).
// It lives from Mono's start to its shutdown. Without it, nothing here does anything.
#ifndef PRELOAD_RUNTIMES_MONO_WALKER_H
#define PRELOAD_RUNTIMES_MONO_WALKER_H

#include "preload/runtimes/mono/api.h"

#include <signal.h>

void mono_walker_start(MonoProfilerHandle profiler, const struct object *runtime);

// Has the heap walked, and waits for that, but not beyond WALK_PATIENCE_S. Returns the ticket for
// message_shot, or zero. It keeps errno.
uint32_t mono_walk_now(void);

// The same for the process's last heap shot, which comes when Mono may be gone. Mono's shutdown
// calls the first too. The second may run in a signal handler.
void mono_walk_last(void);
uint32_t mono_last_ticket(void);

// A signal may have interrupted the very code that a collection must wait for, so its handler
// cannot wait for a walk. This leaves the whole shot to the collector, or returns false.
bool mono_pass_on_signal(void);

// For the same reason, a request to end that comes from outside is put off: the handler returns,
// and the signal is sent again after a last walk. Returns false if it is to take effect now.
bool mono_put_off_signal(int number, const siginfo_t *info);

#endif
