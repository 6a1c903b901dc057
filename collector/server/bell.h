// The collector's side of the doorbell, by which processes wake it, and of the beacon, by which
// they tell a busy collector from a dead one.
#ifndef COLLECTOR_SERVER_BELL_H
#define COLLECTOR_SERVER_BELL_H

#include <stdbool.h>
#include <stdint.h>

// Call it on a thread that lives as long as the collector. Returns false with errno set.
bool bell_open(void);
int bell_fd(void);

// Returns once the bell has rung since it was `seen`, or the time is up; and what it is now.
uint32_t bell_wait(uint32_t seen, long milliseconds);

void bell_set_busy(bool busy);
void bell_announce_failure(const char *reason);

#endif
