// The libunwind back end.
#ifndef UNWIND_LIBUNWIND_H
#define UNWIND_LIBUNWIND_H

#include "unwind/unwind.h"

// Returns NULL, or why the library could not be loaded. The rest need it to have been.
const char *libunwind_load(void);

uint64_t libunwind_walk(struct unwind_trace *trace, uintptr_t pc, uintptr_t sp);
void libunwind_forget(const struct unwind_module *module);

#endif
