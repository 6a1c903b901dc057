// Getting a paused process's threads out of malloc, where they leave the heap half changed.
#ifndef COLLECTOR_SCAN_SETTLE_H
#define COLLECTOR_SCAN_SETTLE_H

#include "collector/glibc/code.h"
#include "collector/scan/pause.h"

// The process may be running.
struct malloc_code settle_find_allocator(const struct remote *remote);

// Lets each thread that stands there run on, until none does or a short time is up.
void settle_threads(struct pause *pause, struct remote *remote, struct malloc_code code);

#endif
