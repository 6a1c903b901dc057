// The record: the one format in which a process tells the collector what happened, over either
// transport. docs/protocol.md explains how the pieces fit.
#ifndef COMMON_PROTOCOL_RECORD_H
#define COMMON_PROTOCOL_RECORD_H

#include <stdbool.h>
#include <stdint.h>

// The comments give the meaning of address, size and name. A stack is known by its name.
enum record_type {
    RECORD_NONE, // a free slot

    // Heap blocks, in the lane of their address. The size carries the epoch.
    RECORD_ALLOCATE,      // block, size, stack (STACK_OURS if the library itself allocated it)
    RECORD_FREE,          // block
    RECORD_RESIZE_BEGIN,  // block, -, thread: realloc is about to run
    RECORD_RESIZE_DONE,   // block, -, thread: it is gone; the end follows, maybe in another lane
    RECORD_RESIZE_END,    // new block or 0, size, stack
    RECORD_RESIZE_FAILED, // block, -, thread: the block is as it was
    RECORD_USABLE,        // block, the size that the program was told it may use
    RECORD_INTENDED,      // block
    RECORD_POOL_ALLOCATE, // block, size, stack
    RECORD_POOL_FREE,     // block; or with a size, all that start in that range

    // The rest goes through the first lane.
    RECORD_FAILED,          // the size refused, -, stack
    RECORD_MAP,             // start, size, stack
    RECORD_UNMAP,           // start, size
    RECORD_REMAP_BEGIN,     // start, size, thread: mremap is about to run
    RECORD_REMAPPED,        // new start, new size, thread
    RECORD_REMAP_END,       // whether the old range stays, thread, stack
    RECORD_ALLOCATOR_RANGE, // start, size: mapped by an allocator other than glibc's
    RECORD_PROGRAM_BREAK,   // old break, new break: moved by the program, not by its allocator
    RECORD_LAST_OF_MEMORY = RECORD_PROGRAM_BREAK,
    RECORD_NODE,           // code address, caller's stack, this stack
    RECORD_GENERATED_NODE, // the same, for code in no module
    RECORD_ENTRY_NODE,     // an entry point's key, caller's stack, this stack
    RECORD_CRASH_FRAME,    // code address, whether it is generated; innermost first
    RECORD_PIECE,          // 16 bytes of a message, message id
    RECORD_MESSAGE,        // message kind, length, message id: its pieces are all sent

    // The managed heap; see managed.h. Times are in nanoseconds, on the monotonic clock.
    RECORD_MANAGED_RUNTIME, // its state
    RECORD_FIRST_OF_MANAGED = RECORD_MANAGED_RUNTIME,
    RECORD_MANAGED_ALLOCATE,  // class, size, stack
    RECORD_MANAGED_EVENT,     // time, heap size, pause * EVENT_KIND_COUNT + kind
    RECORD_MANAGED_AREA_GONE, // start
    RECORD_MANAGED_SIGNAL,    // the snapshot signal came
    RECORD_WALK_BEGIN,        // comes again if the walk starts over
    RECORD_WALK_ROOT,         // where the reference is, object
    RECORD_WALK_OBJECT,       // object, size, class
    RECORD_WALK_REFERENCES,   // three objects or zeros, to which the last object refers
    RECORD_WALK_END,          // ticket, whether there was a walk, the pause

    RECORD_TYPE_COUNT,
};

// Names that no stack has. An outermost frame's caller is one of the last two.
enum {
    STACK_OURS,
    STACK_WHOLE,
    STACK_CUT,
};

// The header holds, from its low end: the position in the lane (32 bits), the type (8), the lane
// (8) and a checksum (16).
struct record {
    uint64_t header;
    uint64_t address, size, name;
};

enum {
    RECORD_SIZE_BITS = 42,
    RECORD_EPOCH_BITS = 64 - RECORD_SIZE_BITS,
};

#define RECORD_MAX_SIZE ((UINT64_C(1) << RECORD_SIZE_BITS) - 1)

static inline uint64_t record_header(uint32_t position, enum record_type type, unsigned lane,
                                     uint64_t address, uint64_t size, uint64_t name)
{
    uint64_t fields = position | (uint64_t)type << 32 | (uint64_t)lane << 40;
    uint64_t check = (fields + (address ^ size) + 2 * name) * 0x9e3779b97f4a7c15U;
    return fields | (check >> 48 << 48);
}

static inline uint32_t record_position(const struct record *record)
{
    return (uint32_t)record->header;
}

static inline enum record_type record_type(const struct record *record)
{
    return (uint8_t)(record->header >> 32);
}

// Whether the name of a record about memory is a stack's.
static inline bool record_has_stack(enum record_type type)
{
    return (1 << RECORD_ALLOCATE | 1 << RECORD_RESIZE_END | 1 << RECORD_POOL_ALLOCATE |
            1 << RECORD_FAILED | 1 << RECORD_MAP | 1 << RECORD_REMAP_END) >>
               type &
           1;
}

static inline unsigned record_lane(const struct record *record)
{
    return (uint8_t)(record->header >> 40);
}

static inline uint64_t record_block_size(const struct record *record)
{
    return record->size & RECORD_MAX_SIZE;
}

static inline uint32_t record_epoch(const struct record *record)
{
    return (uint32_t)(record->size >> RECORD_SIZE_BITS);
}

static inline bool record_is_intact(const struct record *record)
{
    return record->header == record_header(record_position(record), record_type(record),
                                           record_lane(record), record->address, record->size,
                                           record->name);
}

// Positions and epochs wrap around.
static inline bool position_before(uint32_t first, uint32_t second)
{
    return (int32_t)(first - second) < 0;
}

static inline bool epoch_before(uint32_t first, uint32_t second)
{
    return (int32_t)((first - second) << (32 - RECORD_EPOCH_BITS)) < 0;
}

#endif
