// Names Mono's methods as they are compiled or loaded from an AOT image, and its trampolines.
#ifndef PRELOAD_RUNTIMES_MONO_CODE_NAMES_H
#define PRELOAD_RUNTIMES_MONO_CODE_NAMES_H

#include "preload/runtimes/mono/api.h"

void mono_code_names_start(MonoProfilerHandle profiler);

#endif
