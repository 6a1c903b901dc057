#include "collector/names/stacks.h"

#include "collector/heap/heap.h"
#include "collector/names/frames.h"
#include "collector/run.h"
#include "collector/store/names.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    NODE_WHOLE = 1,
    NODE_CUT,
    MAX_NODES = 1 << 30
};

struct node {
    uint32_t caller; // zero in a free node
    uint32_t frame : 31, cut : 1;
    uint32_t stored_as;    // rows are numbered as they are written, so that the table only grows
    uint32_t born, needed; // generations: the first, and the latest that had a use for it
};

struct map stacks_by_hash;

static VECTOR(struct node) nodes;
static VECTOR(uint32_t) site_nodes;
static pthread_mutex_t moving = PTHREAD_MUTEX_INITIALIZER; // those two, for stacks_frame
static VECTOR(uint32_t) free_nodes, free_sites;            // the lowest last
static struct map shortened; // as stacks_by_hash, by the caller's node and the frame
static uint32_t stored_count;

// Rows that nothing refers to any more are sought whenever there are twice as many.
static struct {
    size_t count, after_last_search;
    bool is_searching;
    VECTOR(uint32_t) used_meanwhile; // nodes
} rows;

static uint32_t generation;
static size_t new_nodes;
static VECTOR(uint32_t) holds; // the generation in which each was taken

void stacks_init(void)
{
    while (nodes.count <= NODE_CUT)
        VECTOR_PUSH(&nodes, (struct node){0});
    nodes.items[NODE_CUT].cut = true;
    while (site_nodes.count <= SITE_UNKNOWN)
        VECTOR_PUSH(&site_nodes, 0);
    *map_slot(&stacks_by_hash, STACK_OURS) = (uint64_t)SITE_OURS << 32;
    *map_slot(&stacks_by_hash, STACK_WHOLE) = NODE_WHOLE;
    *map_slot(&stacks_by_hash, STACK_CUT) = NODE_CUT;
}

static void make_room(void)
{
    pthread_mutex_lock(&moving);
    VECTOR_RESERVE(&nodes, nodes.count + 1);
    VECTOR_RESERVE(&site_nodes, site_nodes.count + 1);
    pthread_mutex_unlock(&moving);
}

static uint32_t add_node(uint32_t caller, uint32_t frame)
{
    if (nodes.count == MAX_NODES)
        run_fail("the program has more than %d frames in distinct stacks; try a lower --depth",
                 MAX_NODES);
    struct node node = {.caller = caller,
                        .frame = frame,
                        .cut = nodes.items[caller].cut,
                        .born = generation,
                        .needed = generation};
    new_nodes++;
    if (!free_nodes.count) {
        if (nodes.count == nodes.capacity)
            make_room();
        VECTOR_PUSH(&nodes, node);
        return (uint32_t)nodes.count - 1;
    }
    uint32_t number = free_nodes.items[--free_nodes.count];
    nodes.items[number] = node;
    return number;
}

static uint32_t add_site(uint32_t node)
{
    if (!free_sites.count) {
        if (site_nodes.count == site_nodes.capacity)
            make_room();
        VECTOR_PUSH(&site_nodes, node);
        return (uint32_t)site_nodes.count - 1;
    }
    uint32_t site = free_sites.items[--free_sites.count];
    site_nodes.items[site] = node;
    return site;
}

bool stacks_renew(uint64_t hash)
{
    uint64_t known = map_get(&stacks_by_hash, hash);
    nodes.items[(uint32_t)known].needed = generation;
    return known;
}

bool stacks_add(uint64_t hash, uint64_t caller, uint32_t frame, bool is_site)
{
    uint32_t node = (uint32_t)map_get(&stacks_by_hash, caller);
    if (!node)
        return false;
    if (frame)
        node = add_node(node, frame);
    nodes.items[node].needed = generation;
    *map_slot(&stacks_by_hash, hash) = node | (is_site ? (uint64_t)add_site(node) << 32 : 0);
    return true;
}

static uint32_t node_at(uint32_t site, unsigned depth)
{
    uint32_t at = site_nodes.items[site];
    while (depth-- && at > NODE_CUT)
        at = nodes.items[at].caller;
    return at;
}

uint32_t stacks_frame(uint32_t site, unsigned depth)
{
    pthread_mutex_lock(&moving);
    uint32_t frame = nodes.items[node_at(site, depth)].frame;
    pthread_mutex_unlock(&moving);
    return frame;
}

uint32_t stacks_without_callers(uint32_t site, unsigned count)
{
    uint32_t frame = stacks_frame(site, 0), caller = node_at(site, count + 1);
    if (!count || !frame)
        return site;
    uint64_t *known = map_slot(&shortened, (uint64_t)caller << 32 | frame);
    if (!*known) {
        uint32_t node = add_node(caller, frame);
        *known = node | (uint64_t)add_site(node) << 32;
    }
    return (uint32_t)(*known >> 32);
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
        rows.count++;
        frames_store(node->frame);
        store_stack(node->stored_as, nodes.items[node->caller].stored_as, node->frame, node->cut);
    }
    if (rows.is_searching)
        VECTOR_PUSH(&rows.used_meanwhile, leaf);
    return nodes.items[leaf].stored_as;
}

static void forget_rows(const int64_t *ids, size_t count)
{
    struct map unused = {0};
    for (size_t i = 0; i < count; i++)
        *map_slot(&unused, (uint64_t)ids[i]) = 1;
    while (rows.used_meanwhile.count)
        for (uint32_t at = rows.used_meanwhile.items[--rows.used_meanwhile.count]; at > NODE_CUT;
             at = nodes.items[at].caller)
            map_remove(&unused, nodes.items[at].stored_as);
    for (size_t at = 0; unused.count && at < nodes.count; at++) {
        if (map_get(&unused, nodes.items[at].stored_as)) {
            store_forget_stack(nodes.items[at].stored_as);
            nodes.items[at].stored_as = 0;
            rows.count--;
        }
    }
    map_free(&unused);
}

void stacks_tidy_rows(size_t least)
{
    int64_t *ids;
    size_t count;
    if (rows.is_searching && store_take_unused_stacks(&ids, &count)) {
        forget_rows(ids, count);
        free(ids);
        rows.is_searching = false;
        rows.after_last_search = rows.count;
    } else if (!rows.is_searching &&
               (rows.count > least + 2 * rows.after_last_search ||
                (store_has_unused_stacks() &&
                 rows.count > rows.after_last_search + rows.after_last_search / 8))) {
        rows.is_searching = true;
        store_seek_unused_stacks();
    }
}

uint32_t stacks_generation(void)
{
    return generation;
}

size_t stacks_new_nodes(void)
{
    return new_nodes;
}

void stacks_keep(uint32_t site)
{
    nodes.items[site_nodes.items[site]].needed = generation;
}

// A stored stack must keep its id, by which reports know it from shot to shot.
static bool is_needed(uint32_t number)
{
    const struct node *node = &nodes.items[number];
    return (number <= NODE_CUT) | (node->needed == generation) | (node->stored_as != 0);
}

bool stacks_is_kept(uint32_t site)
{
    return is_needed(site_nodes.items[site]);
}

stacks_hold stacks_begin_hold(void)
{
    VECTOR_PUSH(&holds, generation);
    return generation + 1;
}

void stacks_end_hold(stacks_hold hold)
{
    for (size_t i = 0; hold && i < holds.count; i++) {
        if (holds.items[i] == hold - 1) {
            holds.items[i] = holds.items[--holds.count];
            return;
        }
    }
}

// Whether its hash was known at some time in a generation that is held.
static bool is_held(const struct node *node)
{
    for (size_t i = 0; i < holds.count; i++)
        if (node->born <= holds.items[i] && holds.items[i] <= node->needed + 1)
            return true;
    return false;
}

static void keep_callers(void)
{
    for (uint32_t number = NODE_CUT + 1; number < nodes.count; number++) {
        if (!nodes.items[number].caller || !is_needed(number))
            continue;
        nodes.items[number].needed = generation;
        for (uint32_t at = nodes.items[number].caller;
             at > NODE_CUT && nodes.items[at].needed != generation; at = nodes.items[at].caller)
            nodes.items[at].needed = generation;
    }
}

// The hashes come in no order, and the nodes are too large for the cache, so they get a bit each.
static void forget_hashes(void)
{
    uint8_t *needed = xcalloc(nodes.count / 8 + 1, 1);
    for (uint32_t number = 0; number < nodes.count; number++)
        needed[number / 8] |= is_needed(number) << number % 8;
    map_retain(&stacks_by_hash, needed);
    map_retain(&shortened, needed);
    free(needed);
}

static void free_the_rest(void)
{
    free_nodes.count = free_sites.count = 0;
    for (uint32_t number = (uint32_t)nodes.count - 1; number > NODE_CUT; number--) {
        struct node *node = &nodes.items[number];
        if (!node->caller || (!is_needed(number) && !is_held(node))) {
            node->caller = 0;
            VECTOR_PUSH(&free_nodes, number);
        }
    }
    for (uint32_t site = (uint32_t)site_nodes.count - 1; site > SITE_UNKNOWN; site--) {
        if (!nodes.items[site_nodes.items[site]].caller) {
            site_nodes.items[site] = 0;
            VECTOR_PUSH(&free_sites, site);
        }
    }
}

size_t stacks_end_generation(void)
{
    keep_callers();
    forget_hashes();
    free_the_rest();
    generation++;
    new_nodes = 0;
    return stacks_by_hash.count;
}
