// Which roots keep each node alive. A stack counts only where no other kind of root does: a thread
// at work on a cache must not hide whose the cache is.
#ifndef COLLECTOR_GRAPH_KEEPERS_H
#define COLLECTOR_GRAPH_KEEPERS_H

#include "collector/graph/graph.h"

enum {
    KEEPERS_MOST = 4, // roots in a set

    KEEPER_NONE = 0,
    KEEPER_MANY = 1, // more than a set holds
    KEEPER_FIRST_ROOT = 2,
};

struct root_set {
    uint32_t count;
    uint32_t roots[KEEPERS_MOST]; // in rising order
};

struct keepers {
    uint32_t *of_node;
    VECTOR(struct root_set) sets; // those two, then each root by itself, then larger ones
};

struct keepers keepers_find(const struct graph *graph);
void keepers_free(struct keepers *keepers);

#endif
