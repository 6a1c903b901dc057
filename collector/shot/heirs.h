// The last shot of a short-lived child of a large process. Scanning and storing all that it has
// inherited would cost many times its whole life, so the shot has only the blocks that it
// allocated.
#ifndef COLLECTOR_SHOT_HEIRS_H
#define COLLECTOR_SHOT_HEIRS_H

#include "collector/process/process.h"
#include "collector/scan/subject.h"

// Whether it has many elder siblings. Only then does the size of its shared memory count, which
// else may be given as zero, and only then is a glance enough if it has lost nothing.
bool heir_is_later_child(const struct process *process);

// Whether the process's last shot, if taken now, is of that kind. It needs the run's lock, and so
// does the next.
bool heir_is_brief(const struct process *process, uint64_t shared_bytes);

// Gives the subject the process's own blocks, and its inheritance.
void heir_take_blocks(struct subject *subject, struct process *process);

#endif
