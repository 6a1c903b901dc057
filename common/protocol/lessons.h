// A server's children all meet the same stacks, and each would pay for reading their frame tables,
// sending them, and copying the pages that remember them. So the collector shows the parent the
// nodes that its children send. The parent sends them itself, and later children are born knowing.
#ifndef COMMON_PROTOCOL_LESSONS_H
#define COMMON_PROTOCOL_LESSONS_H

#include <stdatomic.h>
#include <stdint.h>

enum {
    LESSON_SLOTS = 4096
};

// The words of an EVENT_NODE or an EVENT_ENTRY_NODE.
struct lesson {
    uint64_t address, caller, hash;
};

// A ring. What does not fit is left out, since a later child sends it again.
struct lessons {
    _Atomic uint32_t taught;  // by the collector
    _Atomic uint32_t learned; // by the process
};

#endif
