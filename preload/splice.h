// Splicing an interpreter's frames in among the native ones. The rules are those of
// transport/lanes.h.
#ifndef PRELOAD_SPLICE_H
#define PRELOAD_SPLICE_H

#include "common/protocol/event.h"
#include "common/protocol/message.h"
#include "unwind/unwind.h"

struct interpreted_frame {
    uint64_t key;   // the same for the same place in the same source, in any process
    uintptr_t host; // an address in the native frame that runs it
    const void *frame;
    uint64_t outer; // splice_stack's own
};

// Its functions are about the calling thread.
struct interpreter {
    struct span loop;       // the function that runs frames, for walks that give no stack pointers
    uint64_t (*hash)(void); // of all the keys; zero if there are no frames
    unsigned (*list)(struct interpreted_frame *frames, unsigned most); // innermost first
    void (*announce)(const struct interpreted_frame *frame); // its MESSAGE_SOURCE_FRAME, if new
};

// NULL in most programs. It is set once.
extern const struct interpreter *_Atomic splice_interpreter __attribute__((visibility("hidden")));

struct spliced_node {
    uint64_t hash, address; // or the key of an interpreted frame
    const struct interpreted_frame *interpreted;
};

struct spliced_stack {
    struct spliced_node *nodes; // innermost first
    unsigned count;
    uint64_t caller; // of the outermost
};

// The room that splice_stack needs, for walks of this depth.
size_t splice_room(unsigned depth);

// Joins the trace's last walk with the interpreter's frames, in `room`, up to the first node that
// has been sent.
struct spliced_stack splice_stack(const struct unwind_trace *trace, unsigned depth, void *room,
                                  uint32_t generation);

#endif
