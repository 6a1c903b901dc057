// Wildcard patterns, where * is any run of bytes and ? any one byte. Nothing else is special, as
// C++ names are full of brackets.
#ifndef TOOLS_REPORT_BASE_PATTERN_H
#define TOOLS_REPORT_BASE_PATTERN_H

#include <stdbool.h>
#include <stddef.h>

// Whether the pattern covers all of the text. NULL text matches nothing.
bool pattern_matches(const char *pattern, const char *text);
bool pattern_matches_span(const char *pattern, const char *text, size_t length);

// Turns a pattern that may occur anywhere, unless tied down by ^ or $, into one for the whole text.
// The caller frees it.
char *pattern_from_search(const char *search);

#endif
