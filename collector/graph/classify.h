// Sorting a graph's nodes into valgrind's kinds. Nothing here recurses.
#ifndef COLLECTOR_GRAPH_CLASSIFY_H
#define COLLECTOR_GRAPH_CLASSIFY_H

#include "collector/graph/graph.h"

enum kind {
    KIND_DEFINITE, // no path from a root, and none from another lost block
    KIND_INDIRECT, // no path from a root, but one from a definitely lost block
    KIND_POSSIBLE, // every path from a root has an interior pointer
    KIND_REACHABLE,
    KIND_UNSCANNED,
};

struct classes {
    uint8_t *kinds;
    // For an indirectly lost node, a definitely lost one that leads to it. NULL if there is none.
    uint32_t *leaders;
};

// Of a lost cycle that nothing else points into, the node with the lowest number is definite.
struct classes classify(const struct graph *graph);
void classes_free(struct classes *classes);

static inline bool kind_is_lost(enum kind kind)
{
    return kind <= KIND_INDIRECT;
}

#endif
