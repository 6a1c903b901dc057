// From a pid to the recorded process that is meant, and its collector.
#ifndef TOOLS_SNAPSHOT_TARGET_H
#define TOOLS_SNAPSHOT_TARGET_H

#include "common/session.h"

struct shot_target {
    pid_t pid;
    char address[SESSION_FIELD_SIZE];
};

// `pid` is a recorded process, one of its threads, or the memleak-run that started it.
// Returns NULL, or the rest of a sentence that begins "process PID".
const char *shot_target_find(struct shot_target *target, pid_t pid);

#endif
