// What a scan looks at: one process at one moment. It owns all that it has, and nothing in it
// refers to the live process but perhaps the space. All zeros is an empty one.
#ifndef COLLECTOR_SCAN_SUBJECT_H
#define COLLECTOR_SCAN_SUBJECT_H

#include "collector/heap/block_table.h"
#include "collector/resident/parts.h"
#include "collector/sampling/lending.h"
#include "collector/scan/kernel.h"
#include "collector/scan/threads.h"
#include "collector/space/space.h"

#include <sys/types.h>

// A thread as it stood.
struct thread_state {
    pid_t tid;
    pid_t own_tid;          // in the process's own namespace
    uint64_t stack_pointer; // below any red zone; zero if it is not known
    uint64_t blocked;       // its signal mask, or zero
    VECTOR(uint64_t) registers;
    bool may_be_in_malloc;
    char name[16]; // empty unless it differs from the process's
};

// For a fork's child whose shot has only the blocks that it allocated.
struct inheritance {
    bool is_left_out;
    // Reading less than all can miss pointers, but cannot make a lost block look reachable.
    enum inheritance_reads {
        READS_ALL,
        READS_PRIVATE_DATA, // and no shared or read-only mapping
        READS_HEADS,        // and of that, only the start of each large block
    } reads;
    struct block_table all_blocks;
    uint32_t first_tick;      // those born before it are inherited
    VECTOR(uint64_t) resized; // its blocks that were inherited ones until a realloc in place
};

struct subject {
    pid_t pid; // of a live process
    struct space *space;
    struct block_table blocks;
    uint32_t sample_bytes; // zero unless only samples were recorded
    sample_list samples;   // once a heap walk has taken their place among the blocks
    struct inheritance inheritance;
    struct ranges carved;           // blocks that have been cut into others, and are left out
    struct ranges allocator_memory; // of an allocator other than glibc's
    struct ranges program_break;    // the part of the break area that the program took itself
    struct message_layout layout;
    struct threads threads;
    VECTOR(struct thread_state) live_threads;
    struct kernel_state kernel;
    struct file_pages file_pages;
};

void subject_free(struct subject *subject);

#endif
