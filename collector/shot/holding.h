// Storing who holds what: a graph's roots, holders and paths. A shot may have more than one graph.
#ifndef COLLECTOR_SHOT_HOLDING_H
#define COLLECTOR_SHOT_HOLDING_H

#include "collector/graph/holders.h"
#include "collector/heap/block_table.h"

struct holding {
    uint32_t shot_id;
    uint32_t numbers_used, steps_used; // by the shot's earlier graphs
    bool measures_roots;
};

// `blocks` are the graph's nodes. The group G gets the number numbers_used + G, as that was before
// the call. Returns the id of each group's last step, or zero, for the caller to free.
uint32_t *holding_store(struct holding *holding, const struct grouping *grouping,
                        const struct block_table *blocks, bool managed);

#endif
