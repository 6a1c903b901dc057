#include "collector/graph/graph.h"

#include <stdlib.h>

uint32_t graph_add_root(struct graph *graph, enum root_kind kind, char *name)
{
    struct root root = {.kind = kind};
    root.name = name;
    VECTOR_PUSH(&graph->roots, root);
    return (uint32_t)graph->roots.count - 1;
}

void graph_free(struct graph *graph)
{
    for (size_t i = 0; i < graph->roots.count; i++)
        free(graph->roots.items[i].name);
    free(graph->first_edge);
    free(graph->edges.items);
    free(graph->roots.items);
    free(graph->root_edges.items);
    *graph = (struct graph){0};
}
