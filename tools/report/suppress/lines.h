// The meaningful lines of a text file, however an editor saved it: UTF-8 or UTF-16, with or without
// a byte-order mark, and with any line ending.
#ifndef TOOLS_REPORT_SUPPRESS_LINES_H
#define TOOLS_REPORT_SUPPRESS_LINES_H

#include <stdbool.h>

#include "tools/report/base/store.h"

struct line_reader {
    char *rest;
    size_t number; // of the line last returned
};

// Copies the text into the store. Returns false, with `number` set, if it is not text.
bool line_reader_start(struct line_reader *reader, struct object_store *store, const char *text,
                       size_t size);

// The next line that is neither blank nor a comment, trimmed; or NULL. It belongs to the store.
char *line_reader_next(struct line_reader *reader);

#endif
