// Passing a child's new stacks on to its parent; see common/protocol/lessons.h.
#ifndef COLLECTOR_PROCESS_LESSONS_H
#define COLLECTOR_PROCESS_LESSONS_H

#include "collector/process/process.h"

// For a node of native code or an entry node, once it has been accepted.
void lessons_note(struct process *child, const struct event *node);

// Hands over what has been noted. `parent` is NULL if it is gone.
void lessons_teach(struct process *parent, struct process *child);

#endif
