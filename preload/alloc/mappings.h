// Memory from the kernel. An allocator's own is recorded so that the scan does not take it for a
// root; the program's anonymous mappings are recorded as blocks with --mmap.
#ifndef PRELOAD_ALLOC_MAPPINGS_H
#define PRELOAD_ALLOC_MAPPINGS_H

#include "unwind/unwind.h"

// For wrappers, once recorder_active has returned true: the first after mmap has returned `start`,
// the second before munmap.
void mappings_mapped(struct unwind_start caller, void *start, size_t size, int flags);
void mappings_unmapping(struct unwind_start caller, void *start, size_t size);

#endif
