#include "collector/names/stacks.h"

#include "collector/heap/heap.h"
#include "collector/names/frames.h"
#include "collector/run.h"
#include "collector/store/rows.h"

enum {
    NODE_WHOLE = 1,
    NODE_CUT,
    MAX_NODES = 1 << 30
};

struct node {
    uint32_t caller;
    uint32_t frame : 31, cut : 1;
    uint32_t stored_as; // rows are numbered as they are written, so that the table only grows
};

struct map stacks_by_name;

static VECTOR(struct node) nodes;
static VECTOR(uint32_t) site_nodes;
static uint32_t stored_count;

void stacks_init(void)
{
    while (nodes.count <= NODE_CUT)
        VECTOR_PUSH(&nodes, (struct node){0});
    nodes.items[NODE_CUT].cut = true;
    while (site_nodes.count <= SITE_OURS)
        VECTOR_PUSH(&site_nodes, 0);
    *map_slot(&stacks_by_name, STACK_OURS) = (uint64_t)SITE_OURS << 32;
    *map_slot(&stacks_by_name, STACK_WHOLE) = NODE_WHOLE;
    *map_slot(&stacks_by_name, STACK_CUT) = NODE_CUT;
}

bool stacks_add(uint64_t name, uint64_t caller, uint32_t frame, bool is_site)
{
    uint64_t value = (uint32_t)map_get(&stacks_by_name, caller);
    if (!value)
        return false;
    if (nodes.count == MAX_NODES)
        run_fail("the program has more than %d frames in distinct stacks; try a lower --depth",
                 MAX_NODES);
    if (frame) {
        struct node node = {.caller = (uint32_t)value, .frame = frame};
        node.cut = nodes.items[value].cut;
        value = nodes.count;
        VECTOR_PUSH(&nodes, node);
    }
    if (is_site) {
        VECTOR_PUSH(&site_nodes, (uint32_t)value);
        value |= (uint64_t)(site_nodes.count - 1) << 32;
    }
    *map_slot(&stacks_by_name, name) = value;
    return true;
}

uint32_t stacks_store(uint32_t site)
{
    static VECTOR(uint32_t) missing;
    uint32_t leaf = site_nodes.items[site];
    for (uint32_t at = leaf; at > NODE_CUT && !nodes.items[at].stored_as;
         at = nodes.items[at].caller)
        VECTOR_PUSH(&missing, at);
    while (missing.count) {
        struct node *node = &nodes.items[missing.items[--missing.count]];
        node->stored_as = ++stored_count;
        frames_store(node->frame);
        ADD_ROW("stacks", integer(node->stored_as), optional(nodes.items[node->caller].stored_as),
                integer(node->frame), integer(node->cut));
    }
    return nodes.items[leaf].stored_as;
}
