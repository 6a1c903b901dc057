// The collector's main loop.
#ifndef COLLECTOR_SERVER_SERVER_H
#define COLLECTOR_SERVER_SERVER_H

#include <stdbool.h>

// Gets ready to be called. Returns false with errno set.
bool server_open(void);

// Serves until the launcher has closed `launcher_fd` and no process is left, then exits.
__attribute__((noreturn)) void server_run(int launcher_fd);

#endif
