// Naming the stack of an allocation, and telling the collector its frames the first time.
#ifndef PRELOAD_STACKS_H
#define PRELOAD_STACKS_H

#include "common/protocol/lessons.h"
#include "unwind/unwind.h"

// An allocation function, which is the innermost frame of its stacks.
struct entry_point {
    const char *symbol;
    _Atomic uint64_t key;                // zero until the collector has been told of it
    struct entry_point *_Atomic earlier; // in the list of those that it has been told of
};

// Takes zeroed, page-aligned memory for good.
size_t stacks_memory_size(void);
void stacks_init(char *memory);

// The first is for the thread that forks, and the second for a child that is recorded. Both keep
// errno and may run in a signal handler.
void stacks_before_fork(void);
void stacks_after_fork(void);

// Sends a node that a child has sent, if this process's own walks could have made it. No module
// may be unloaded meanwhile.
void stacks_learn(struct lesson lesson);

// For a new collector, while recording is off: all is sent again. Modules are met afresh too, as
// some may have been closed unseen.
void stacks_forget_sent(void);

// Loads libunwind if it is wanted, which needs libc to have started.
void stacks_choose_unwinder(void);

// What this thread allocates between the two calls is ours, and stays out of the report. Up to 64
// threads at a time may use them; any more are recorded as usual.
void stacks_begin_ours(void);
void stacks_end_ours(void);

// The hash of the stack that called `entry`, or STACK_OURS if the library itself is allocating.
// The collector is sure to know it until this thread next calls this. The rules are those of
// transport/lanes.h.
uint64_t stacks_capture(struct entry_point *entry, uintptr_t pc, uintptr_t sp, uintptr_t fp);

// Tells the collector of the module at `address`, if it is new. False for generated code.
bool stacks_announce_module(uintptr_t address);

#endif
