// The managed objects that a process has ever allocated, by class and stack.
#ifndef COLLECTOR_MANAGED_ALLOCATIONS_H
#define COLLECTOR_MANAGED_ALLOCATIONS_H

#include "collector/heap/totals.h"
#include "collector/managed/classes.h"

struct class_site {
    uint32_t class, site;
    struct amount allocated;
    uint64_t row; // in the database, once it is there
};

struct class_sites {
    struct map places;
    VECTOR(struct class_site) list;
};

// All zeros is the start.
struct allocations {
    struct class_sites fresh;  // since the last storing, by stacks as they came
    struct class_sites stored; // by stacks without the allocator's frames
};

void allocations_add(struct allocations *allocations, uint32_t class, uint32_t site, uint64_t size);

// Writes what has changed. Generated code must have been named first.
void allocations_store(struct allocations *allocations, const struct class_names *names,
                       uint32_t process_id);

void allocations_free(struct allocations *allocations);

#endif
