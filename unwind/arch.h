// What each processor provides, besides system_call, unwind_has_cached and unwind_each.
#ifndef UNWIND_ARCH_H
#define UNWIND_ARCH_H

#include <ucontext.h>

#include "unwind/unwind.h"

size_t arch_memory_size(void);
void arch_init(void *memory);

// unwind_walk, when libunwind is not in use.
uint64_t arch_walk(struct unwind_trace *trace, uintptr_t pc, uintptr_t sp, uintptr_t fp);

// Drops all that is cached about a module's addresses.
void arch_forget(const struct unwind_module *module);

// Where the function of a context fresh from makecontext will return to.
uintptr_t arch_context_return(const ucontext_t *context);

#endif
