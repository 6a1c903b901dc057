// What libmi.so knows of language runtimes: it switches off their pools, which blame the wrong
// code, and has their generated code named. Both functions keep errno.
#ifndef PRELOAD_RUNTIMES_RUNTIMES_H
#define PRELOAD_RUNTIMES_RUNTIMES_H

#include <stdbool.h>

// Called once per executed image, when recording starts. That may be before any constructor, inside
// the first malloc, and while `environ` is still NULL.
void runtimes_start(bool keep_pools, bool no_jit, char **argv);

// Called just before main, whose arguments it may replace.
void runtimes_adjust_arguments(int *argc, char ***argv);

#endif
