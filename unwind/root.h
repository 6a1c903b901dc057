// The ends of stacks that frame tables do not mark.
#ifndef UNWIND_ROOT_H
#define UNWIND_ROOT_H

#include <stdbool.h>
#include <stdint.h>

void root_init(void);

// Whether `pc` is what a coroutine's first function has in place of a return address.
bool root_is_marker(uintptr_t pc);

#endif
