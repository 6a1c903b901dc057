// Asking the collector for a heap shot. It may run in a signal handler, and keeps errno.
#ifndef PRELOAD_PROCESS_SHOT_H
#define PRELOAD_PROCESS_SHOT_H

#include "common/protocol/message.h"

// Fills in the id and the thread, and returns once the shot is stored or cannot be.
void shot_request(struct message_shot *shot);

#endif
