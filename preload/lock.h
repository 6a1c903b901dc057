// The library's only lock: an atomic increment to try, and an atomic decrement to leave.
//
// It needs no thread-local storage and no libc, so it works between clone and a thread's start and
// in signal handlers. Its holder may be suspended for good, so whoever fails takes another way.
#ifndef PRELOAD_LOCK_H
#define PRELOAD_LOCK_H

#include "common/processor.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <sys/single_threaded.h>

// Set for good once two threads may run in this address space, whether libc knows of it or not.
extern bool lock_threads_seen __attribute__((visibility("hidden")));

static inline bool lock_threaded(void)
{
    if (lock_threads_seen)
        return true;
    if (__builtin_expect(__libc_single_threaded, 1))
        return false;
    return lock_threads_seen = true;
}

// Returns the old value. A lone thread does not pay for locking the bus.
static inline uint32_t lock_add(_Atomic uint32_t *counter, uint32_t amount, bool threaded)
{
    if (threaded)
        return atomic_fetch_add_explicit(counter, amount, memory_order_acq_rel);
    atomic_signal_fence(memory_order_seq_cst);
    uint32_t old = processor_add_unshared(counter, amount);
    atomic_signal_fence(memory_order_seq_cst);
    return old;
}

static inline void lock_leave(_Atomic uint32_t *lock)
{
    lock_add(lock, -1U, lock_threads_seen);
}

static inline bool lock_try(_Atomic uint32_t *lock)
{
    if (lock_add(lock, 1, lock_threaded()) == 0)
        return true;
    lock_leave(lock);
    return false;
}

#endif
