// Storing a process's totals per site.
#ifndef COLLECTOR_SHOT_SITES_H
#define COLLECTOR_SHOT_SITES_H

#include "collector/heap/totals.h"

// Of the sites with no live block, this many of the largest are kept by each of calls, bytes
// allocated and bytes at the peak.
enum {
    SITES_KEPT = 100
};

// Replaces what was stored before, as by ADD_ROW.
void sites_store(const struct totals *totals, uint32_t process_id);

#endif
