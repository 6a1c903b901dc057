#include "collector/server/forgetting.h"

#include "collector/heap/sites_in_use.h"
#include "collector/names/stacks.h"
#include "collector/process/intake.h"
#include "collector/run.h"
#include "collector/server/processes.h"
#include "collector/server/wakeup.h"
#include "collector/shot/sites.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    LEAST_NEW_NODES = 280000, // in a generation; two generations are in memory
    BLOCKS_PER_NODE = 8,      // that may be searched for each new one
    LEAST_ROWS = 100000,      // of stacks, before unused ones are sought
    SIZE_FOR_A_ROW = 256,     // of --max-size, which lowers that
};

// The stacks that threads are about to use come first: an earlier one's event is then in a lane.
static void catch_up(struct process *process)
{
    if (process->disconnected)
        return;
    bool pipe = process->link.pipe_fd >= 0;
    const struct stack_in_use *in_use = channel_stacks_in_use(process->link.channel, pipe);
    for (size_t i = 0; i < CHANNEL_WALKERS; i++)
        stacks_renew(in_use[i].hash);
    // An idle process may keep its last events from the pipe for ever.
    if (pipe && !process->ended)
        intake_drain_paused(process);
    else
        intake_drain(process);
}

static void keep_sites_of(struct process *process, struct site_search *search)
{
    site_rows rows = sites_choose(&process->heap.totals);
    for (size_t i = 0; i < rows.count; i++)
        stacks_keep(rows.items[i].site);
    free(rows.items);
    site_search_heap(search, &process->heap);
    resources_each_site(&process->resources, stacks_keep);
    const struct class_sites *fresh = &process->managed.allocations.fresh;
    for (size_t i = 0; i < fresh->list.count; i++)
        stacks_keep(fresh->list.items[i].site);
}

static void drop_totals_of(struct process *process)
{
    struct totals *totals = &process->heap.totals;
    bool was_whole = !totals->dropped_sites;
    totals_drop_sites(totals, stacks_is_kept);
    if (was_whole && totals->dropped_sites)
        process_add_note(process, "warning",
                         "there were so many different stacks that some with no live block were "
                         "forgotten, so a stack's calls and allocated bytes may be too low; live "
                         "blocks and the process's totals are exact");
}

// One short generation costs less than doubling a large table of hashes, and may spare that.
// It must end well before the table is full, since a last drain of every process comes first.
static bool is_due(size_t due_at)
{
    static bool last_was_short;
    size_t count = stacks_by_hash.count, added = stacks_new_nodes();
    bool is_crowded =
        count > 2 * (size_t)LEAST_NEW_NODES && count > stacks_by_hash.capacity / 5 * 3;
    if (added < (is_crowded && !last_was_short ? due_at / 32 : due_at))
        return false;
    last_was_short = added < due_at / 2;
    return true;
}

void forget_stacks_if_due(void)
{
    static size_t due_at = LEAST_NEW_NODES;
    if (!processes_running())
        return;
    stacks_tidy_rows(MIN(LEAST_ROWS, run.options.max_size / SIZE_FOR_A_ROW));
    if (!is_due(due_at))
        return;
    for (size_t i = 0; processes_at(i); i++)
        catch_up(processes_at(i));
    struct site_search search = {.visit = stacks_keep};
    for (size_t i = 0; processes_at(i); i++)
        keep_sites_of(processes_at(i), &search);
    site_search_free(&search);
    for (size_t i = 0; processes_at(i); i++)
        drop_totals_of(processes_at(i));
    size_t kept = stacks_end_generation();
    wakeup_announce_generation(stacks_generation());
    due_at = MAX(LEAST_NEW_NODES, MAX(kept / 2, search.blocks_seen / BLOCKS_PER_NODE));
}
