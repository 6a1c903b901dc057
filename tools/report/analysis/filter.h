// Removing the groups that the report leaves out.
#ifndef TOOLS_REPORT_ANALYSIS_FILTER_H
#define TOOLS_REPORT_ANALYSIS_FILTER_H

#include "tools/report/analysis/report.h"

// Applies --match and the suppressions, which also narrow the gate.
void filter_by_stack(struct report *report);

// Applies --kinds, which does not, and sums what is left.
void filter_by_kind_and_add_up(struct report *report);

#endif
