#include "collector/graph/holders.h"

#include <stdlib.h>

struct search {
    uint32_t *keepers;
    VECTOR(uint32_t) changed;
};

// A node changes at most twice, so the search is linear.
static void reach(struct search *search, uint32_t edge, uint32_t keeper)
{
    uint32_t *known = &search->keepers[edge_target(edge)];
    if (*known == keeper || *known == KEEPER_MANY)
        return;
    *known = *known == KEEPER_NONE ? keeper : KEEPER_MANY;
    VECTOR_PUSH(&search->changed, edge_target(edge));
}

uint32_t *keepers_find(const struct graph *graph)
{
    struct search search = {.keepers = xcalloc(graph->node_count, sizeof(uint32_t))};
    for (size_t i = 0; i < graph->root_edges.count; i++)
        reach(&search, graph->root_edges.items[i].edge,
              KEEPER_FIRST_ROOT + graph->root_edges.items[i].root);
    while (search.changed.count) {
        uint32_t node = search.changed.items[--search.changed.count];
        for (uint32_t i = graph->first_edge[node]; i < graph->first_edge[node + 1]; i++)
            reach(&search, graph->edges.items[i], search.keepers[node]);
    }
    free(search.changed.items);
    return search.keepers;
}
