// Storing a graph's roots, with what each alone keeps alive. What only several keep alive is in no
// root's figure, so the largest such sets get rows of their own.
#ifndef COLLECTOR_SHOT_RETAINED_H
#define COLLECTOR_SHOT_RETAINED_H

#include "collector/shot/holding.h"

enum {
    RETAINED_SETS = 8
};

// `blocks` are the graph's nodes. Returns how many numbers it has used, from `first_number` on.
uint32_t retained_store(const struct holding *holding, uint32_t first_number,
                        const struct graph *graph, const struct block_table *blocks, bool managed);

#endif
