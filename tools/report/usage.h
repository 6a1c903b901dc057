// The text of --help.
#ifndef TOOLS_REPORT_USAGE_H
#define TOOLS_REPORT_USAGE_H

extern const char report_usage[];

#endif
