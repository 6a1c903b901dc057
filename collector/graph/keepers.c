#include "collector/graph/holders.h"

#include <stdlib.h>

struct search {
    const struct graph *graph;
    uint32_t *keepers;
    bool *settled; // by roots that are not stacks
    VECTOR(uint32_t) changed;
};

// A node changes at most twice, so the search is linear.
static void reach(struct search *search, uint32_t edge, uint32_t keeper)
{
    uint32_t node = edge_target(edge), *known = &search->keepers[node];
    if (*known == keeper || *known == KEEPER_MANY || search->settled[node])
        return;
    *known = *known == KEEPER_NONE ? keeper : KEEPER_MANY;
    VECTOR_PUSH(&search->changed, node);
}

static void spread_from(struct search *search, bool stacks)
{
    const struct graph *graph = search->graph;
    for (size_t i = 0; i < graph->root_edges.count; i++) {
        struct root_edge from = graph->root_edges.items[i];
        if ((graph->roots.items[from.root].kind == ROOT_STACK) == stacks)
            reach(search, from.edge, KEEPER_FIRST_ROOT + from.root);
    }
    while (search->changed.count) {
        uint32_t node = search->changed.items[--search->changed.count];
        for (uint32_t i = graph->first_edge[node]; i < graph->first_edge[node + 1]; i++)
            reach(search, graph->edges.items[i], search->keepers[node]);
    }
}

uint32_t *keepers_find(const struct graph *graph)
{
    struct search search = {.graph = graph,
                            .keepers = xcalloc(graph->node_count, sizeof(uint32_t)),
                            .settled = xcalloc(graph->node_count, sizeof(bool))};
    spread_from(&search, false);
    for (uint32_t node = 0; node < graph->node_count; node++)
        search.settled[node] = search.keepers[node] != KEEPER_NONE;
    spread_from(&search, true);
    free(search.changed.items);
    free(search.settled);
    return search.keepers;
}
