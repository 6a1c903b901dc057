// Telling steady growth from memory that was taken once, by the shots between the two compared.
#ifndef TOOLS_REPORT_ANALYSIS_TREND_H
#define TOOLS_REPORT_ANALYSIS_TREND_H

#include "tools/report/analysis/report.h"

// Sets `trend` in the groups that grew, if there are three shots or more.
void trends_find(struct heap_view *view);

// "steady", "uneven", "one-off", or NULL.
const char *trend_name(enum growth_trend trend);

#endif
