#include "collector/graph/classify.h"

#include <stdlib.h>

// Breadth first, since that keeps many independent loads in flight on long chains.
struct marking {
    const struct graph *graph;
    uint8_t *kinds;
    uint32_t *queue;
    uint32_t count;
    bool saw_interior;
};

static inline void follow(struct marking *marking, uint32_t edge, enum kind kind)
{
    uint32_t target = edge_target(edge);
    if (kind == KIND_REACHABLE && edge_is_interior(edge)) {
        marking->saw_interior = true;
    } else if (marking->kinds[target] == KIND_DEFINITE) {
        marking->kinds[target] = (uint8_t)kind;
        marking->queue[marking->count++] = target;
    }
}

// Goes on from the roots and from every node marked so far.
static inline void mark(struct marking *marking, enum kind kind)
{
    const struct graph *graph = marking->graph;
    for (size_t i = 0; i < graph->root_edges.count; i++)
        follow(marking, graph->root_edges.items[i].edge, kind);
    for (uint32_t at = 0; at < marking->count; at++) {
        uint32_t node = marking->queue[at];
        if (at + 2 * GRAPH_LOOK_AHEAD < marking->count)
            graph_prefetch(graph, marking->queue[at + 2 * GRAPH_LOOK_AHEAD],
                           marking->queue[at + GRAPH_LOOK_AHEAD]);
        for (uint32_t i = graph->first_edge[node]; i < graph->first_edge[node + 1]; i++)
            follow(marking, graph->edges.items[i], kind);
    }
}

// Makes all that `leader` leads to indirect, earlier leaders too. What those lead to is done.
static void gather(struct marking *marking, uint32_t leader, struct classes *classes)
{
    const struct graph *graph = marking->graph;
    uint32_t count = 0;
    marking->queue[count++] = leader;
    for (uint32_t at = 0; at < count; at++) {
        uint32_t node = marking->queue[at];
        for (uint32_t i = graph->first_edge[node]; i < graph->first_edge[node + 1]; i++) {
            uint32_t target = edge_target(graph->edges.items[i]);
            if (target == leader || classes->kinds[target] != KIND_DEFINITE)
                continue;
            if (!classes->leaders)
                classes->leaders = xcalloc(graph->node_count, sizeof *classes->leaders);
            classes->kinds[target] = KIND_INDIRECT;
            classes->leaders[target] = leader;
            if (target > leader)
                marking->queue[count++] = target;
        }
    }
}

// A leader may have been taken over by a later one, and that by another.
static void shorten_leaders(struct classes *classes, uint32_t node_count)
{
    for (uint32_t node = 0; node < node_count; node++) {
        uint32_t last = node;
        while (classes->kinds[last] == KIND_INDIRECT)
            last = classes->leaders[last];
        for (uint32_t at = node, next; at != last; at = next) {
            next = classes->leaders[at];
            classes->leaders[at] = last;
        }
    }
}

struct classes classify(const struct graph *graph)
{
    struct classes classes = {.kinds = xcalloc(graph->node_count, 1)};
    struct marking marking = {.graph = graph,
                              .kinds = classes.kinds,
                              .queue = xreallocarray(NULL, graph->node_count, sizeof(uint32_t))};
    mark(&marking, KIND_REACHABLE);
    if (marking.saw_interior && marking.count < graph->node_count)
        mark(&marking, KIND_POSSIBLE);
    for (uint32_t node = 0; marking.count < graph->node_count && node < graph->node_count; node++)
        if (classes.kinds[node] == KIND_DEFINITE)
            gather(&marking, node, &classes);
    if (classes.leaders)
        shorten_leaders(&classes, graph->node_count);
    free(marking.queue);
    return classes;
}

void classes_free(struct classes *classes)
{
    free(classes->kinds);
    free(classes->leaders);
    *classes = (struct classes){0};
}
