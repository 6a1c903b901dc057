// Holds back one signal that asks the process to end, as if it had been sent a little later.
#ifndef PRELOAD_RUNTIMES_MONO_PUT_OFF_H
#define PRELOAD_RUNTIMES_MONO_PUT_OFF_H

#include <signal.h>
#include <stdbool.h>

// For the signal's handler. Returns false if the signal is to take effect now. Otherwise it comes
// again at put_off_end, or after WALK_PATIENCE_S at the latest.
bool put_off_begin(int number, const siginfo_t *info);

// These two are for one thread only.
bool put_off_is_pending(void);
void put_off_end(void);

#endif
