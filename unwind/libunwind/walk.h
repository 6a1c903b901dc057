// The libunwind back end.
#ifndef UNWIND_LIBUNWIND_WALK_H
#define UNWIND_LIBUNWIND_WALK_H

#include <ucontext.h>

#include "unwind/unwind.h"

// Returns NULL, or why the library could not be loaded. The rest need it to have been.
const char *libunwind_load(void);

uint64_t libunwind_walk(struct unwind_trace *trace, uintptr_t pc, uintptr_t sp, uintptr_t fp);
bool libunwind_each(const ucontext_t *context, bool (*visit)(uintptr_t, void *), void *data);
void libunwind_forget(const struct unwind_module *module);

#endif
