// The library's dealings with the kernel. All of it keeps errno and may run in a signal handler.
#ifndef PRELOAD_OS_H
#define PRELOAD_OS_H

#include "common/raw_syscall.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

static inline pid_t os_pid(void)
{
    return (pid_t)raw_syscall(SYS_getpid);
}

static inline pid_t os_tid(void)
{
    return (pid_t)raw_syscall(SYS_gettid);
}

static inline void os_close(long fd)
{
    raw_syscall(SYS_close, fd);
}

size_t os_page_size(void);
size_t os_round_to_pages(size_t size);

// Both return NULL on failure. A non-null `at` replaces what is mapped there.
void *os_map_private(void *at, size_t size);
void *os_map_shared(void *at, size_t size, int protection, int fd, size_t offset);

// Blocks all signals, libc's own too. Returns the mask to restore.
uint64_t os_block_signals(void);
void os_restore_signals(uint64_t mask);

void os_sleep_briefly(void);

// On the monotonic clock.
uint64_t os_nanoseconds(void);

// Reads the start of a file as a string, and returns its length.
size_t os_read_file(const char *path, char *text, size_t size);

// Tells open files apart; zero if the descriptor is closed.
uint64_t os_file_identity(int fd);

// Remembers which file standard error is. os_complain writes one line to it, unless the program has
// since put another file there.
void os_remember_stderr(void);
void os_complain(const char *what, const char *why);

// Zeroes the dead stack that the caller's last call has used, where pointers to blocks may linger.
void os_scrub_stack(void);

#endif
