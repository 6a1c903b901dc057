// What the commands need to know of other processes.
#ifndef TOOLS_PROCFS_H
#define TOOLS_PROCFS_H

#include <stdbool.h>
#include <sys/types.h>

struct procfs_status {
    char name[16];
    char state; // as ps shows it
    pid_t process, parent;
};

// `task` is a process or a thread. Returns false if there is none.
bool procfs_read_status(pid_t task, struct procfs_status *status);

// Calls `test` on each thread of a process, or on each process if `process` is 0, until it returns
// true. Returns that one's id, or 0.
pid_t procfs_find(pid_t process, bool (*test)(pid_t task, void *context), void *context);

bool procfs_is_stopped(pid_t process);

#endif
