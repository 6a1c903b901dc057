#include "tools/report/base/pattern.h"

#include <string.h>

#include "common/memory.h"

// Only the latest star is ever retried, so no pattern takes more than quadratic time.
bool pattern_matches_span(const char *pattern, const char *text, size_t length)
{
    const char *after_star = NULL;
    size_t retry = 0;
    for (size_t at = 0; at < length;) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = at;
        } else if (*pattern && (*pattern == '?' || *pattern == text[at])) {
            pattern++;
            at++;
        } else if (after_star) {
            pattern = after_star;
            at = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

bool pattern_matches(const char *pattern, const char *text)
{
    return text && pattern_matches_span(pattern, text, strlen(text));
}

char *pattern_from_search(const char *search)
{
    bool at_start = search[0] == '^';
    search += at_start;
    size_t length = strlen(search);
    bool at_end = length && search[length - 1] == '$';
    return xformat("%s%.*s%s", at_start ? "" : "*", (int)(length - at_end), search,
                   at_end ? "" : "*");
}
