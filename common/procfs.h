// Small facts from /proc, and from process descriptors. A pid may also be a thread's id.
#ifndef COMMON_PROCFS_H
#define COMMON_PROCFS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/types.h>

// False if /proc is missing or belongs to another pid namespace, where our pids name strangers.
bool procfs_is_ours(void);

// Opens /proc/PID/NAME for reading, or returns -1.
int procfs_open(pid_t pid, const char *name);

// Reads the start of that file as a string.
bool procfs_read(pid_t pid, const char *name, char *text, size_t size);

// The file behind one of its descriptors.
bool procfs_descriptor(pid_t pid, int fd, struct stat *file);

// For the caller to free; empty if it is not known.
char *procfs_executable(pid_t pid);

// The last number on the line of `status` that starts with `label`, or zero.
uint64_t procfs_status(pid_t pid, const char *label);

struct procfs_stat {
    char name[16];
    char state; // zero if the process is gone
    pid_t parent;
    bool has_wait_status;
    int wait_status;
};

struct procfs_stat procfs_stat(pid_t pid);

// Calls `test` on each thread of a process, or on each process if `process` is 0, until it returns
// true. Returns that one's id, or 0, or -1 if they cannot be listed.
pid_t procfs_find(pid_t process, bool (*test)(pid_t task, void *context), void *context);

// Zero if it is not known. A first thread that has ended counts for as long as others live.
size_t procfs_thread_count(pid_t process);

// By a signal or a tracer.
bool procfs_is_stopped(pid_t process);

// -1 if the process is gone, or the kernel has no such descriptors.
int process_fd_open(pid_t pid);

// `fd` may be -1.
bool process_has_ended(pid_t pid, int fd);

// For a process that has no descriptor. False if it cannot be told.
bool process_is_dead(pid_t pid);

// How a process ended, or -1. The kernel tells while it is a zombie, and from 6.15 on afterwards.
int process_wait_status(pid_t pid, int fd);

#endif
