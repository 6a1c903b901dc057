// libunwind, loaded at run time and out of the program's sight: linked in the usual way, it would
// replace backtrace and the C++ exception unwinder. Its headers are not needed.
#ifndef UNWIND_LIBUNWIND_LIBRARY_H
#define UNWIND_LIBUNWIND_LIBRARY_H

#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

enum {
    LIBUNWIND_INTERRUPTED = 1
}; // UNW_INIT_SIGNAL_FRAME

struct libunwind {
    int (*start)(void *cursor, const ucontext_t *context, int flags); // unw_init_local2
    int (*step)(void *cursor);
    int (*get_register)(void *cursor, int number, uintptr_t *value);
    void (*flush_cache)(void *space, uintptr_t start, uintptr_t end);
    void *space;
};

// Returns NULL, or why it could not be loaded. libunwind then reads stacks through `read`.
const char *libunwind_open(struct libunwind *library,
                           bool (*read)(uintptr_t address, uintptr_t *value));

#endif
