// Who points at whom in one heap shot. The nodes are blocks, or managed objects.
#ifndef COLLECTOR_GRAPH_GRAPH_H
#define COLLECTOR_GRAPH_GRAPH_H

#include "common/memory.h"

#include <stdbool.h>
#include <stdint.h>

#define GRAPH_MAX_NODES (UINT32_C(1) << 31)
#define GRAPH_MAX_EDGES UINT32_MAX

// An edge is its target's number, and whether it points past the start in a way that does not own.
static inline uint32_t edge_to(uint32_t target, bool interior)
{
    return target << 1 | interior;
}

static inline uint32_t edge_target(uint32_t edge)
{
    return edge >> 1;
}

static inline bool edge_is_interior(uint32_t edge)
{
    return edge & 1;
}

// In the order in which paths prefer them: the earlier kinds last longer and say more.
enum root_kind {
    ROOT_GLOBAL,
    ROOT_STATIC,
    ROOT_TLS,
    ROOT_MAPPING,
    ROOT_OTHER,
    ROOT_STACK,

    ROOT_KIND_COUNT,
};

struct root {
    enum root_kind kind;
    char *name; // owned
};

struct root_edge {
    uint32_t root, edge;
};

struct graph {
    uint32_t node_count;
    uint32_t *first_edge; // for each node, and one more for the end
    VECTOR(uint32_t) edges;
    VECTOR(struct root) roots;
    VECTOR(struct root_edge) root_edges;
};

enum {
    GRAPH_LOOK_AHEAD = 8
};

// For a search with a queue: `far` and `near` are two and one times GRAPH_LOOK_AHEAD places ahead.
static inline __attribute__((always_inline)) void graph_prefetch(const struct graph *graph,
                                                                 uint32_t far, uint32_t near)
{
    __builtin_prefetch(&graph->first_edge[far]);
    __builtin_prefetch(graph->edges.items + graph->first_edge[near]);
}

// Takes over `name`, and returns the root's number.
uint32_t graph_add_root(struct graph *graph, enum root_kind kind, char *name);

void graph_free(struct graph *graph);

#endif
