// The descriptors that the collector waits on.
#ifndef COLLECTOR_SERVER_EVENTS_H
#define COLLECTOR_SERVER_EVENTS_H

#include <stdbool.h>

typedef void event_handler(int fd, void *data);

bool events_open(void);

// Has `handler` called while the descriptor is readable. Closing the descriptor ends that too.
void events_watch(int fd, event_handler *handler, void *data);
void events_ignore(int fd);

// Sleeps until there is something to handle. This alone may be called without the server's lock.
void events_wait(void);

// Handles what is ready now, up to a limit that keeps it fair.
void events_handle(void);

#endif
