// The walk that tracks every register. It decodes each frame's row anew and reuses nothing.
#ifndef UNWIND_ARCH_X86_64_GENERAL_WALK_H
#define UNWIND_ARCH_X86_64_GENERAL_WALK_H

#include "unwind/unwind.h"

// unwind_walk, for a stack with a frame that the cached rules cannot express.
uint64_t general_walk(struct unwind_trace *trace, struct unwind_start start);

#endif
