#include "preload/splice.h"

#include "preload/sent.h"
#include "unwind/mix.h"

const struct interpreter *_Atomic splice_interpreter;

size_t splice_room(unsigned depth)
{
    return (depth + 1) * (sizeof(struct interpreted_frame) + 2 * sizeof(struct spliced_node));
}

// The function's range would miss the parts of it that the compiler has moved away.
static bool is_host(const struct unwind_trace *trace, unsigned level, uintptr_t host)
{
    uintptr_t low = unwind_stack_pointer(trace, level);
    if (low)
        return level && host >= low && host < unwind_stack_pointer(trace, level - 1);
    struct span loop = splice_interpreter->loop;
    return unwind_address(trace, level) - loop.start < loop.end - loop.start;
}

// Makes each frame's `outer` the hash of it and all further out, and of which share a host.
static void hash_inwards(struct interpreted_frame *frames, unsigned count, uint64_t seed)
{
    frames[count] = (struct interpreted_frame){.outer = seed};
    for (unsigned i = count; i-- > 0;) {
        bool is_first = i + 1 == count || frames[i].host != frames[i + 1].host;
        frames[i].outer = mix(frames[i + 1].outer, frames[i].key + is_first);
    }
}

// Returns false, with the node as the caller, if the collector has it.
static bool add(struct spliced_stack *stack, struct spliced_node node, uint32_t generation)
{
    if (sent_has(&sent_frames, node.hash, generation)) {
        stack->caller = node.hash;
        return false;
    }
    stack->nodes[stack->count++] = node;
    return true;
}

// A node's hash is the sum of those of the native and the interpreted frames up to it, so the
// frames that the collector has are never visited.
struct spliced_stack splice_stack(const struct unwind_trace *trace, unsigned depth, void *room,
                                  uint32_t generation)
{
    struct interpreted_frame *frames = room, *next = frames;
    struct spliced_stack stack = {.nodes = (struct spliced_node *)(frames + depth + 1)};
    unsigned count = splice_interpreter->list(frames, depth + 1);
    bool too_deep = count > depth;
    const struct interpreted_frame *end = frames + count - too_deep;
    hash_inwards(frames, count - too_deep, too_deep ? mix(STACK_CUT, 0) : 0);
    stack.caller = too_deep || unwind_is_cut(trace) ? STACK_CUT : STACK_WHOLE;
    for (unsigned level = unwind_count(trace); level-- > 0;) {
        uint64_t native = unwind_hash(trace, level);
        if (next < end && is_host(trace, level, next->host))
            for (uintptr_t host = next->host; next < end && next->host == host; next++)
                if (!add(&stack, (struct spliced_node){native + next->outer, next->key, next},
                         generation))
                    return stack;
        if (too_deep && next == end)
            break;
        if (!add(&stack,
                 (struct spliced_node){native + next->outer, unwind_address(trace, level), NULL},
                 generation))
            return stack;
    }
    // Frames whose hosts lie past a cut still say whose work this is.
    for (uint64_t root = stack.caller; next < end; next++)
        if (!add(&stack, (struct spliced_node){root + next->outer, next->key, next}, generation))
            break;
    return stack;
}
