// Sets of signals as the kernel has them: one word, which is also how libc's sigset_t begins.
#ifndef PRELOAD_SIGNAL_SET_H
#define PRELOAD_SIGNAL_SET_H

#include <signal.h>
#include <stdint.h>
#include <string.h>

#define SIGNAL_BIT(number) (UINT64_C(1) << ((number)-1))

static inline uint64_t signal_set_bits(const sigset_t *set)
{
    uint64_t bits;
    memcpy(&bits, set, sizeof bits);
    return bits;
}

static inline void signal_set_assign(sigset_t *set, uint64_t bits)
{
    memcpy(set, &bits, sizeof bits);
}

#endif
