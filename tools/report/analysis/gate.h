// Whether a recording passes --error-exitcode.
#ifndef TOOLS_REPORT_ANALYSIS_GATE_H
#define TOOLS_REPORT_ANALYSIS_GATE_H

#include "tools/report/analysis/report.h"

// Sets the report's `incomplete`, `errors` and `unknowable`.
void gate_judge(struct report *report);

// Why the leaks of these processes cannot be known, or NULL.
const char *gate_unknowable(struct recording *recording, const view_list *views);

// Why the gate fails, for the caller to free; NULL if it passes or was not asked for.
char *gate_complaint(const struct report *report);

#endif
