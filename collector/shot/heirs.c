#include "collector/shot/heirs.h"

#include "collector/run.h"

#include <fcntl.h>
#include <unistd.h>

// What a full shot takes, roughly, and what it may take: this much, or a share of the child's life.
static const double SECONDS_A_BLOCK = 200e-9, SECONDS_A_BYTE = 0.25e-9;
static const double ALWAYS_SECONDS = 2e-3, SHARE_OF_LIFE = 0.02;

// These show all that a server's children have in common.
static const uint64_t FIRST_CHILDREN = 16;

// The kernel may then merge a page that the child has written with another's.
static bool pages_are_merged(void)
{
    char first = '0';
    int fd = open("/sys/kernel/mm/ksm/pages_shared", O_RDONLY | O_CLOEXEC);
    if (fd >= 0) {
        (void)!read(fd, &first, 1);
        close(fd);
    }
    return first != '0';
}

// The pages that it has written are known as those that it shares with nobody. The same goes for
// the parts of its block table. So neither may have been copied since the fork.
static bool has_been_copied(const struct process *process)
{
    return process->link.channel->forks_begun || process->heap.has_heirs ||
           process->shots.history.last_number || process->shots.under_way > 1;
}

bool heir_is_later_child(const struct process *process)
{
    return !run.options.full_scan && process->forks.elder_siblings >= FIRST_CHILDREN;
}

bool heir_is_brief(const struct process *process, uint64_t shared_bytes)
{
    const struct heap *heap = &process->heap;
    double cost = (double)heap->inherited.blocks * SECONDS_A_BLOCK +
                  (double)(heap->inherited.bytes + shared_bytes) * SECONDS_A_BYTE;
    return !run.options.full_scan && cost > ALWAYS_SECONDS &&
           cost > SHARE_OF_LIFE * (run_seconds() - process->started) &&
           !process->inbox.crash_frames.count && !heap->pool_blocks.count &&
           !ranges_next(&heap->mappings, 0) && !has_been_copied(process) && !pages_are_merged();
}

static void take_from_leaf(struct subject *subject, const struct heap *heap,
                           const struct leaf *leaf, uint64_t page)
{
    for (size_t i = 0; i < leaf->count; i++) {
        struct block block = leaf_blocks(leaf)[i];
        uint64_t address = page + leaf->offsets[i];
        if (!block.site || block.born < heap->first_tick)
            continue;
        block_table_put(&subject->blocks, address, block);
        if (map_get(&heap->resized_in_place, address) == block.site)
            VECTOR_PUSH(&subject->inheritance.resized, address);
    }
}

void heir_take_blocks(struct subject *subject, struct process *process)
{
    struct heap *heap = &process->heap;
    heap_settle(heap);
    for (size_t i = 0; i < heap->blocks.spans.count; i++) {
        struct span_entry entry = heap->blocks.spans.items[i];
        for (size_t at = 0; entry.span->references == 1 && at < SPAN_LEAVES; at++) {
            const struct leaf *leaf = entry.span->leaves[at];
            if (leaf && leaf->references == 1)
                take_from_leaf(subject, heap, leaf, entry.number << SPAN_BITS | at << LEAF_BITS);
        }
    }
    subject->inheritance.is_left_out = true;
    subject->inheritance.first_tick = heap->first_tick;
    subject->inheritance.all_blocks = block_table_copy(&heap->blocks);
}
