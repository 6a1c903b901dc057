// One process's live bytes and allocation totals over time. All zeros is the start.
#ifndef COLLECTOR_PROCESS_TIMELINE_H
#define COLLECTOR_PROCESS_TIMELINE_H

#include "collector/heap/heap.h"
#include "collector/remote/remote.h"

// Past this many points, the time is cut into half as many equal parts, each of which keeps its
// highest point, and new ones come no more often than that.
enum {
    TIMELINE_MAX_POINTS = 1024
};

struct point {
    double seconds;
    struct amount live, allocated;
    uint64_t resident_bytes;
};

struct timeline {
    VECTOR(struct point) points;
    size_t stored;
    double spacing; // of the points, once they have been thinned
    bool thinned;   // since it was last stored
};

// The first adds a point only if one is due.
void timeline_sample(struct timeline *timeline, const struct heap *heap,
                     const struct remote *remote);
void timeline_add(struct timeline *timeline, const struct heap *heap, uint64_t resident_bytes);

// Returns whether there was anything new.
bool timeline_store(struct timeline *timeline, uint32_t process_id);

void timeline_free(struct timeline *timeline);

#endif
