// The page's data that the JSON report does not have. Each adds fields to the open object.
#ifndef TOOLS_REPORT_FORMAT_HTML_PARTS_H
#define TOOLS_REPORT_FORMAT_HTML_PARTS_H

#include "tools/report/analysis/ranking.h"
#include "tools/report/format/json/writer.h"

// "flame": {"nodes": [[parent, name, weight, lost], ...], "folded": N, "unit": U}. The root is
// first, and a parent comes before its children.
void html_flame(struct json *json, const struct report *report, const ranking *groups);

// "records", whose stacks are positions in "frames", and "omitted". It reorders `groups`.
void html_records(struct json *json, const struct report *report, ranking *groups);

// The files in page/, each as one string.
extern const char html_markup[], html_style[], html_script[];

#endif
