// Sleeping on a word, which may be shared between processes. Neither call touches errno.
#ifndef COMMON_FUTEX_H
#define COMMON_FUTEX_H

#include "common/raw_syscall.h"

#include <limits.h>
#include <linux/futex.h>
#include <stdint.h>
#include <time.h>

// Sleeps while the word holds `seen`. Returns 0 or a negated error number, such as -ETIMEDOUT.
static inline long futex_wait(const _Atomic uint32_t *word, uint32_t seen, long milliseconds)
{
    struct timespec timeout = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    return raw_syscall(SYS_futex, word, FUTEX_WAIT, seen, &timeout);
}

static inline void futex_wake(const _Atomic uint32_t *word)
{
    raw_syscall(SYS_futex, word, FUTEX_WAKE, INT_MAX);
}

#endif
