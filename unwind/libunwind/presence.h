// Which threads are inside libunwind now, kept without thread-local storage.
#ifndef UNWIND_LIBUNWIND_PRESENCE_H
#define UNWIND_LIBUNWIND_PRESENCE_H

#include "unwind/stack.h"

struct presence;

// Returns NULL if this thread is inside already, and might deadlock on libunwind's locks.
struct presence *presence_enter(struct stack_view view);
void presence_leave(struct presence *presence);

bool presence_is_empty(void);

// stack_read, with the view that this thread entered with, if it did.
bool presence_read(uintptr_t address, uintptr_t *value);

#endif
