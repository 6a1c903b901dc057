// The first stage of a heap shot gives this: all that was read of one process at one moment. It
// owns what it has, so the process may change or end while the later stages run.
#ifndef COLLECTOR_SHOT_CAPTURE_H
#define COLLECTOR_SHOT_CAPTURE_H

#include "collector/managed/walk.h"
#include "collector/names/stacks.h"
#include "collector/resources/listing.h"
#include "collector/scan/loaded.h"
#include "collector/shot/sites.h"
#include "common/mode.h"

// All zeros is an empty one.
struct capture {
    enum mode mode;
    enum shot_cause cause;
    double seconds, pause;
    struct subject subject;
    uint32_t first_tick; // blocks born before it are inherited
    bool omits_inherited;
    uint64_t shared_bytes; // as far as they count towards that
    site_rows sites;
    stacks_hold hold;
    struct walk *walk;       // of the managed heap, or NULL
    uint64_t resident_bytes; // or zero

    bool is_walked, is_damaged; // see walking.h
    char *incomplete;           // why blocks are missing, or NULL
    bool lists_resources;
    struct resource_table claims;
    struct resource_listing resources;

    bool scanned;
    bool is_glance; // all blocks are reachable, and the scan tells no more than that
    struct scan scan;
    struct loaded loaded;
    char *caveat;          // why it is unscanned, or less exact than usual; or NULL
    bool copied;           // the scan read a frozen copy
    char *in_place_reason; // why it did not, if that was wanted; or NULL
};

// Scans the subject, after a heap walk unless the mode is exact. A failure becomes the caveat.
void capture_scan(struct capture *capture);

// In place of that, for a subject whose inheritance is left out: reads the places where most
// pointers to blocks are, and needs no kernel state. Sets is_glance if they hold every block.
void capture_glance(struct capture *capture);

// Opens the files that the scan's names will come from, and frees the subject's space. Its memory
// is not read, so a process need not stand still for this.
void capture_leave_space(struct capture *capture);

// Takes over the text, which follows any earlier caveat.
void capture_add_caveat(struct capture *capture, char *caveat);

// Takes over the text, which may be NULL. The first reason stands.
void capture_mark_incomplete(struct capture *capture, char *reason);

// If it has a walk or a hold, this needs the run's lock.
void capture_free(struct capture *capture);

#endif
