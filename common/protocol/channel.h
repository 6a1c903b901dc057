// The memory that a process shares with the collector, and how it comes by it.
#ifndef COMMON_PROTOCOL_CHANNEL_H
#define COMMON_PROTOCOL_CHANNEL_H

#include "common/protocol/lane.h"
#include "common/protocol/lessons.h"
#include "common/protocol/sample.h"
#include "common/session.h"

enum {
    // Changes with any layout in this folder. The library and the collector must agree on it.
    PROTOCOL_VERSION = 3,
    CHANNEL_ANSWERS = 64,
    CHANNEL_CHILDREN = 64,
    CHANNEL_HEADER_SIZE = 4096,
    CHANNEL_WALKERS = 1024,
    HELLO_COMMAND_SIZE = 32768,
};

#define CHANNEL_CANARY UINT64_C(0x6b61656c6d656d21)

// Any other value than the first two means closed.
enum channel_state {
    CHANNEL_OPEN = 0x4f50454e,
    CHANNEL_HELD = 0x484f4c44, // a heap shot is under way: allocator calls wait before they start
    CHANNEL_FINISHED = 0x454e4453,
    CHANNEL_FAILED = 0x4641494c,
};

enum channel_trouble {
    TROUBLE_NONE,
    TROUBLE_PIPE_CLOSED,
    TROUBLE_NO_ANSWER,
    TROUBLE_OVERWRITTEN,
    TROUBLE_NO_MEMORY,
    TROUBLE_SANITIZER,
};

// One per process. With the shared transport, the lanes' slots follow at CHANNEL_HEADER_SIZE.
struct channel {
    // Written by the collector.
    uint64_t canary;
    _Atomic uint32_t state;
    _Atomic uint16_t densities[SAMPLE_CLASSES];
    _Alignas(64) _Atomic uint32_t answers[CHANNEL_ANSWERS]; // a shot's id, at id % CHANNEL_ANSWERS
    _Atomic uint32_t plugins_taken;                         // the id of the latest

    // Written by the process.
    _Alignas(64) _Atomic uint32_t attention; // it has woken the collector
    _Atomic uint32_t trouble;                // why it stopped recording
    _Atomic uint32_t forks_begun, forks_failed;
    _Atomic uint32_t forks_unheard; // children that could not reach the collector
    _Atomic uint32_t lacks_files;   // as their limit on open files was too low

    // Written by both.
    _Atomic uint32_t walks_wanted; // see managed.h
    struct lessons lessons;

    // By the number of their fork: the pid, 0 until the fork returns, or -1 if it failed.
    _Atomic int32_t children[CHANNEL_CHILDREN];

    struct lane_control lanes[LANE_COUNT];
};

_Static_assert(sizeof(struct channel) <= CHANNEL_HEADER_SIZE, "the slots follow the header");

// The hash of the stack that a thread took last, for an event that it may have yet to write. The
// collector does not forget that stack, however long the thread stands still.
struct stack_in_use {
    _Alignas(64) _Atomic uint64_t hash;
};

static inline size_t channel_lanes_end(bool pipe)
{
    return CHANNEL_HEADER_SIZE + (pipe ? 0 : sizeof(struct event) * LANE_SLOTS * LANE_COUNT);
}

// There are CHANNEL_WALKERS of them.
static inline struct stack_in_use *channel_stacks_in_use(struct channel *channel, bool pipe)
{
    return (struct stack_in_use *)((char *)channel + channel_lanes_end(pipe));
}

// With the shared transport, LESSON_SLOTS of them end the channel.
static inline struct lesson *channel_lessons(struct channel *channel)
{
    return (struct lesson *)(channel_stacks_in_use(channel, false) + CHANNEL_WALKERS);
}

static inline size_t channel_size(bool pipe)
{
    return channel_lanes_end(pipe) + CHANNEL_WALKERS * sizeof(struct stack_in_use) +
           (pipe ? 0 : LESSON_SLOTS * sizeof(struct lesson));
}

static inline struct event *channel_slots(struct channel *channel, unsigned lane)
{
    return (struct event *)((char *)channel + CHANNEL_HEADER_SIZE) + (size_t)lane * LANE_SLOTS;
}

// With the pipe transport there is one lane, private to the process, which is also its reader.
struct pipe_lane {
    _Atomic uint32_t sending; // a lock
    struct lane_control control;
    struct lane_reader reader;
    struct event slots[LANE_SLOTS];
};

#define WAKEUP_MEMORY_NAME "memleak-wakeup"

enum {
    WAKEUP_FD = 15 // the collector's own descriptor for it; see silence.h
};

// Two pages for the whole run. Processes can write to the first only.
struct wakeup {
    _Atomic uint32_t count;
    _Atomic uint32_t notices_told;
    _Atomic uint64_t given_up_on; // the beacon's ran_at_ms when someone last found it too old
};

struct beacon {
    _Atomic uint32_t owner;      // a robust futex: the kernel marks it when the collector dies
    _Atomic uint32_t beat;       // moves while the collector is busy
    _Atomic uint32_t generation; // when it moves, stacks must be sent again before they are used
    _Atomic uint64_t ran_at_ms;  // moves unless the collector is stopped
    _Atomic uint32_t notices;
    char notice[1024]; // the latest of them, for the user
    char failure[512]; // why it gave up, if it did
};

enum hello_kind {
    HELLO_EXEC = 0x4d4c0201,
    HELLO_FORK,
    HELLO_IGNORE, // one of memleak's own commands: stop expecting this pid
    HELLO_ATTACH, // it was running already, and sends no command
};

// A process's first message on the socket. The command takes up the rest of it.
struct hello {
    uint32_t kind, version;
    char token[SESSION_FIELD_SIZE];
    int32_t pid; // in its own namespace
    uint32_t parent_id;
    uint32_t cut[LANE_COUNT]; // the parent's lane heads at the instant of the fork
    char command[];
};

enum welcome_fd {
    WELCOME_CHANNEL,
    WELCOME_WAKEUP,
    WELCOME_PIPE, // only with the pipe transport
    WELCOME_FD_COUNT,
};

// The answer. No answer means that the process is not to be recorded.
struct welcome {
    char proof[SESSION_FIELD_SIZE];
    uint32_t id;
    uint32_t depth;
    uint32_t sample_bytes; // zero to record every block
    uint64_t sample_seed;
    int32_t snapshot_signal;
    uint8_t managed;
    bool pipe, libunwind, no_children, keep_pools, no_jit, mmap, resources;
    bool wants_memory; // the collector cannot open /proc/PID/mem: send it in one more message
};

#endif
