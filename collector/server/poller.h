// The descriptors that the collector waits on.
#ifndef COLLECTOR_SERVER_POLLER_H
#define COLLECTOR_SERVER_POLLER_H

#include <stdbool.h>

typedef void poller_handler(int fd, void *data);

bool poller_open(void);

// Has `handler` called while the descriptor is readable. Closing the descriptor ends that too.
void poller_watch(int fd, poller_handler *handler, void *data);

// For one that may be ready all the time. It gets one turn in each poller_handle, so that it cannot
// put off all other work.
void poller_watch_stream(int fd, poller_handler *handler, void *data);

void poller_ignore(int fd);

// Sleeps until there is something to handle. This alone may be called without the server's lock.
void poller_wait(void);

// Handles what is ready now, up to a limit that keeps it fair.
void poller_handle(void);

#endif
