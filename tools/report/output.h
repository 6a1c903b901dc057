// Where the report goes.
#ifndef TOOLS_REPORT_OUTPUT_H
#define TOOLS_REPORT_OUTPUT_H

#include <stdio.h>

#include "tools/report/request.h"

// Ends the command rather than write over a recording or one of its own inputs.
FILE *report_output_open(const struct report_request *request);

// Ends the command if anything could not be written, unless the reader merely went away.
void report_output_close(FILE *out, const struct report_request *request);

#endif
