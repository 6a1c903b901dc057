// Records every managed allocation with its class and stack.
#ifndef PRELOAD_RUNTIMES_MONO_ALLOCATIONS_H
#define PRELOAD_RUNTIMES_MONO_ALLOCATIONS_H

#include "preload/runtimes/mono/api.h"

// Must come before Mono generates its allocators.
void mono_allocations_start(MonoProfilerHandle profiler);

#endif
