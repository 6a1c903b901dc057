// Rules for code that has no frame table, such as a JIT compiler's.
#ifndef UNWIND_ARCH_X86_64_GUESS_H
#define UNWIND_ARCH_X86_64_GUESS_H

#include "unwind/arch/x86_64/cursor.h"

// Follows the frame pointer or a known code pattern, but only to a believable caller: a cut stack
// is better than an invented frame.
rule_t guess_rule(const struct cursor *cursor, struct stack_view *view);

#endif
