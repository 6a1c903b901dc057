// The table of live managed objects by class.
#ifndef TOOLS_REPORT_ANALYSIS_CLASSES_H
#define TOOLS_REPORT_ANALYSIS_CLASSES_H

#include "tools/report/analysis/report.h"

// A runtime that has crashed or shut down gives no managed shot, so this takes the latest that
// there is. Growth is measured from the previous one, or with --growth from the view's earlier
// shot.
void classes_read(struct heap_view *view, const struct report_request *request);

// Measures growth from the base's process that runs the same program.
void classes_compare_with_base(view_list *views, const view_list *base);

#endif
