// The parts of the JSON report. Each adds fields to the open object.
#ifndef TOOLS_REPORT_FORMAT_JSON_PARTS_H
#define TOOLS_REPORT_FORMAT_JSON_PARTS_H

#include "tools/report/analysis/report.h"
#include "tools/report/database/trace.h"
#include "tools/report/format/json/writer.h"

// "complete", "reason", "totals" and "suppressions".
void json_overview(struct json *json, const struct report *report);
void json_totals(struct json *json, const struct totals *totals);

// From "id" to "snapshots": what the process was, and how it ended.
void json_run(struct json *json, const struct run *run);

// "timeline" and, in a managed recording, "managed_events".
void json_timeline(struct json *json, const struct run *run);

// "crash" and "failed_allocations".
void json_troubles(struct json *json, const struct run *run);

// "groups" and, with --holders, "roots".
void json_groups(struct json *json, const struct report *report, const struct heap_view *view);

// "classes" and "managed_allocations".
void json_classes(struct json *json, const struct report *report, const struct heap_view *view);

// "stack" and "truncated".
void json_stack(struct json *json, const struct trace *trace, struct recording *recording,
                int64_t process_id);

#endif
