// memleak-run's own messages and failures. The statuses are those of env(1).
#ifndef TOOLS_RUN_FAILURE_H
#define TOOLS_RUN_FAILURE_H

#include <err.h>
#include <errno.h>

enum {
    STATUS_FAILED = 125,
    STATUS_CANNOT_EXECUTE = 126,
    STATUS_NOT_FOUND = 127,
};

static inline _Noreturn void fail_to_execute(const char *program, int error)
{
    errno = error;
    err(error == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_EXECUTE, "cannot run %s", program);
}

#endif
