// Tells the collector the names of classes, static fields, threads and areas of roots as they
// appear. During a walk it would be too late: asking Mono for a name takes locks and allocates.
#ifndef PRELOAD_RUNTIMES_MONO_HEAP_NAMES_H
#define PRELOAD_RUNTIMES_MONO_HEAP_NAMES_H

#include "preload/runtimes/mono/api.h"

void mono_heap_names_start(MonoProfilerHandle profiler);

#endif
