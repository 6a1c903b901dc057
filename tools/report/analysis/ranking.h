// Putting groups in the order that the options ask for. Intended blocks come last.
#ifndef TOOLS_REPORT_ANALYSIS_RANKING_H
#define TOOLS_REPORT_ANALYSIS_RANKING_H

#include "tools/report/analysis/report.h"

// The groups stay the report's; the caller frees `items`.
typedef VECTOR(struct group *) ranking;

// All of one process's groups, with inherited ones at their full size.
ranking rank_view(const struct report *report, const struct heap_view *view);

// The groups of all processes that have something of their own to say.
ranking rank_report(const struct report *report);

// Sorts again, after `rank` has been changed.
void rank_again(ranking *groups);

// What a group adds to a flame graph: its counted bytes, its growth or the --sort measure.
int64_t rank_weight(const struct report *report, const struct group *group);

// How many of `count` things --top lets through.
static inline size_t rank_top(const struct report *report, size_t count)
{
    return count < report->request->top ? count : report->request->top;
}

#endif
