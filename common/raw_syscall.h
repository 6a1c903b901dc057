// System calls that pass by libc: they leave errno and thread-local storage alone, are not
// cancellation points, and cannot land in one of libmi.so's own wrappers.
#ifndef COMMON_RAW_SYSCALL_H
#define COMMON_RAW_SYSCALL_H

#include "common/processor.h"

#include <sys/syscall.h>

// raw_syscall(number, up to six arguments) returns the result, or a negated error number.
#define raw_syscall(...) RAW_SYSCALL_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define RAW_SYSCALL_PADDED(number, a, b, c, d, e, f, ...)                                          \
    processor_syscall(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

#endif
