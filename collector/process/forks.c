#include "collector/process/forks.h"

#include "collector/run.h"
#include "common/procfs.h"

#include <stdlib.h>
#include <string.h>

enum {
    PATIENCE_S = 5,
    MAX_JOURNAL = 1 << 22, // changes; the older half goes when there are more
};

static uint32_t forks_with_children(const struct channel *channel)
{
    uint32_t gone = channel->forks_failed + channel->forks_unheard;
    return channel->forks_begun - gone;
}

bool forks_are_pending(const struct process *parent)
{
    return !parent->disconnected &&
           forks_with_children(parent->link.channel) != parent->forks.settled;
}

static void trim_journal(struct process *parent)
{
    __typeof__(parent->heap.journal) *journal = &parent->heap.journal;
    size_t dropped = journal->count / 2;
    for (size_t i = 0; i < dropped; i++) {
        uint32_t *floor = &parent->forks.journal_floor[journal->items[i].lane];
        if (!position_before(journal->items[i].position, *floor))
            *floor = journal->items[i].position + 1;
    }
    journal->count -= dropped;
    memmove(journal->items, journal->items + dropped, journal->count * sizeof *journal->items);
}

static void keep_journal(struct process *parent, bool keep)
{
    struct heap *heap = &parent->heap;
    if (keep == heap->keeps_journal)
        return;
    heap->keeps_journal = keep;
    free(heap->journal.items);
    heap->journal = (__typeof__(heap->journal)){0};
    memcpy(parent->forks.journal_floor, parent->link.next, sizeof parent->link.next);
}

void forks_before_batch(struct process *parent)
{
    keep_journal(parent, parent->forks.claiming || forks_are_pending(parent));
    if (parent->heap.journal.count > MAX_JOURNAL)
        trim_journal(parent);
}

static bool was_heard(const struct process *parent, pid_t child)
{
    for (size_t i = 0; i < CHANNEL_CHILDREN; i++)
        if (parent->forks.heard[i] == child)
            return true;
    return false;
}

// A child that is killed at once never announces itself, and is not worth waiting for.
static bool are_unheard_children_dead(const struct process *parent)
{
    const struct channel *channel = parent->link.channel;
    if (parent->remote.own_pid != parent->remote.pid ||
        parent->forks.begun - parent->forks.calm_at > CHANNEL_CHILDREN)
        return false;
    for (uint32_t number = parent->forks.calm_at; number != parent->forks.begun; number++) {
        pid_t child = channel->children[number % CHANNEL_CHILDREN];
        if (!child || (child > 0 && !was_heard(parent, child) && !process_is_dead(child)))
            return false;
    }
    return true;
}

void forks_check(struct process *parent)
{
    const struct channel *channel = parent->link.channel;
    if (parent->disconnected)
        return;
    if (channel->forks_unheard && channel->lacks_files)
        process_mark_incomplete(parent, "a child of this process was not recorded, as its hard "
                                        "limit on open files is below 4; raise RLIMIT_NOFILE");
    else if (channel->forks_unheard > parent->forks.refused)
        process_mark_incomplete(parent, "a child of this process could not reach the collector "
                                        "and was not recorded; if it has a network namespace and a "
                                        "/dev/shm of its own, start the recording in there");
    uint32_t begun = channel->forks_begun;
    bool pending = forks_are_pending(parent);
    if (!pending)
        parent->forks.calm_at = begun;
    if (!pending || begun != parent->forks.begun) {
        parent->forks.begun = begun;
        parent->forks.waiting_since = run_seconds();
    }
    if (pending && !parent->forks.claiming &&
        (run_seconds() > parent->forks.waiting_since + PATIENCE_S ||
         are_unheard_children_dead(parent)))
        parent->forks.settled = begun - channel->forks_failed - channel->forks_unheard;
}

static bool can_rewind(const struct process *parent, const uint32_t cut[LANE_COUNT])
{
    const uint32_t *floor =
        parent->heap.keeps_journal ? parent->forks.journal_floor : parent->link.next;
    for (int lane = 0; lane < LANE_COUNT; lane++)
        if (position_before(cut[lane], floor[lane]))
            return false;
    // Each thread may have claimed a position that it had yet to fill.
    return !position_before(parent->link.next[0] + parent->threads.most_at_once, cut[0]);
}

void forks_inherit(struct process *child, struct process *parent, const uint32_t cut[LANE_COUNT])
{
    static const char too_late[] = "it was forked in a way that memleak did not see in time, so "
                                   "the blocks that it inherited are not known exactly";
    child->forks.is_child = true;
    if (!parent) {
        process_mark_incomplete(child, too_late);
        return;
    }
    if (parent->reason)
        process_mark_incomplete(child, parent->reason);
    if (!can_rewind(parent, cut))
        process_mark_incomplete(child, too_late);
    child->layout = parent->layout;
    child->remote.probe = parent->remote.probe;
    child->remote.lineage = parent->remote.lineage;
    child->forks.parent_id = parent->id;
    child->forks.elder_siblings = parent->forks.children++;
    heap_inherit(&child->heap, &parent->heap, cut);
    code_resolve(&parent->code, &parent->remote);
    code_inherit(&child->code, &parent->code);
    threads_inherit(&child->threads, &parent->threads);
    if (forks_are_pending(parent))
        parent->forks.heard[parent->forks.settled++ % CHANNEL_CHILDREN] = child->remote.pid;
}
