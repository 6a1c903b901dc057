// The kinds of block, the gravest first, and sets of them.
#ifndef TOOLS_REPORT_BASE_KIND_H
#define TOOLS_REPORT_BASE_KIND_H

#include <stdbool.h>

enum leak_kind {
    LEAK_DEFINITE,
    LEAK_INDIRECT,
    LEAK_POSSIBLE,
    LEAK_REACHABLE,
    LEAK_UNSCANNED,
    LEAK_FREED, // of a stack that has no live block; never in a set
};

enum {
    LEAK_KIND_COUNT = LEAK_FREED,
    LEAK_ALL_KINDS = (1 << LEAK_KIND_COUNT) - 1,
};

static inline bool leak_kind_in(enum leak_kind kind, unsigned set)
{
    return (set >> kind) & 1;
}

static inline bool leak_kind_is_lost(enum leak_kind kind)
{
    return kind < LEAK_REACHABLE;
}

// As in options and JSON: "definite". NULL for LEAK_FREED.
const char *leak_kind_name(enum leak_kind kind);

// As in a sentence: "definitely lost".
const char *leak_kind_phrase(enum leak_kind kind);

bool leak_kind_parse(const char *name, enum leak_kind *kind);

// Reads names separated by commas, or "all" or "none".
bool leak_kinds_parse(const char *list, unsigned *set);

#endif
