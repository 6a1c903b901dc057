// Putting a process's messages back together and acting on them.
#ifndef COLLECTOR_PROCESS_MESSAGES_H
#define COLLECTOR_PROCESS_MESSAGES_H

#include "collector/process/process.h"

// For RECORD_PIECE and RECORD_MESSAGE. Returns false if the record makes no sense.
bool messages_apply(struct process *process, const struct record *record);

#endif
