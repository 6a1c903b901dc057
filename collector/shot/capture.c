#include "collector/shot/capture.h"

#include "collector/graph/classify.h"
#include "collector/shot/walking.h"

#include <stdlib.h>

void capture_add_caveat(struct capture *capture, char *caveat)
{
    char *earlier = capture->caveat;
    capture->caveat = earlier ? xformat("%s; %s", earlier, caveat) : xstrdup(caveat);
    free(earlier);
    free(caveat);
}

void capture_mark_incomplete(struct capture *capture, char *reason)
{
    if (capture->incomplete)
        free(reason);
    else
        capture->incomplete = reason;
}

static bool is_all_reachable(const struct graph *graph)
{
    struct classes classes = classify(graph);
    uint32_t node = 0;
    while (node < graph->node_count && classes.kinds[node] == KIND_REACHABLE)
        node++;
    classes_free(&classes);
    return node == graph->node_count;
}

static bool finds_all_reachable(struct scan *scan, struct subject *subject,
                                enum inheritance_reads reads)
{
    subject->inheritance.reads = reads;
    bool is_enough = !scan_process(scan, subject) && is_all_reachable(&scan->graph);
    subject->inheritance.reads = READS_ALL;
    if (!is_enough)
        scan_free(scan);
    return is_enough;
}

// A child's shared memory can be far larger than all that it has written, and changes no block's
// kind if its private memory holds them all.
static const char *scan_enough(struct scan *scan, struct subject *subject)
{
    if (subject->inheritance.is_left_out && maps_shared_root_bytes(&subject->space->maps) &&
        finds_all_reachable(scan, subject, READS_PRIVATE_DATA))
        return NULL;
    return scan_process(scan, subject);
}

void capture_glance(struct capture *capture)
{
    capture->is_glance = finds_all_reachable(&capture->scan, &capture->subject, READS_HEADS);
    if (capture->is_glance && capture->scan.caveat)
        capture_add_caveat(capture, xstrdup(capture->scan.caveat));
    capture->scanned = capture->is_glance;
}

void capture_scan(struct capture *capture)
{
    if (capture->mode != MODE_EXACT && !walking_complete(capture))
        return;
    const char *failure = scan_enough(&capture->scan, &capture->subject);
    capture->scanned = !failure;
    if (failure)
        capture_add_caveat(capture, xformat("the process could not be scanned: %s", failure));
    else if (capture->scan.caveat)
        capture_add_caveat(capture, xstrdup(capture->scan.caveat));
}

void capture_leave_space(struct capture *capture)
{
    if (capture->scanned && !capture->is_glance)
        capture->loaded = loaded_find(&capture->scan, capture->subject.space);
    space_free(capture->subject.space);
    capture->subject.space = NULL;
}

void capture_free(struct capture *capture)
{
    subject_free(&capture->subject);
    free(capture->sites.items);
    stacks_end_hold(capture->hold);
    walk_release(capture->walk);
    scan_free(&capture->scan);
    loaded_free(&capture->loaded);
    resources_free(&capture->claims);
    resource_listing_free(&capture->resources);
    free(capture->caveat);
    free(capture->incomplete);
    free(capture->in_place_reason);
    *capture = (struct capture){0};
}
