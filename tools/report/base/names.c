#include "tools/report/base/names.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum {
    LONG_NAME = 60
};

static bool follows_operator(const char *name, const char *at)
{
    static const char keyword[] = "operator";
    size_t length = sizeof keyword - 1;
    return (size_t)(at - name) >= length && memcmp(at - length, keyword, length) == 0;
}

size_t name_stem_length(const char *function)
{
    const char *at = strrchr(function, ')');
    if (!at || strpbrk(at, ":>}"))
        return strlen(function);
    int depth = 1;
    while (depth && at > function) {
        at--;
        depth += (*at == ')') - (*at == '(');
    }
    bool is_call_operator = follows_operator(function, at) && at[1] == ')';
    return depth || at == function || is_call_operator ? strlen(function) : (size_t)(at - function);
}

struct name_part name_last_part(const char *function)
{
    size_t end = name_stem_length(function);
    size_t start = 0;
    int depth = 0;
    for (size_t at = 0; at < end && (depth || !follows_operator(function, function + at)); at++) {
        depth += (function[at] == '<' || function[at] == '(') -
                 (function[at] == '>' || function[at] == ')');
        if (!depth && at && function[at] == ':' && function[at - 1] == ':')
            start = at + 1;
    }
    return (struct name_part){function + start, end - start};
}

// Past the > that closes the < at `open`, or NULL.
static const char *past_arguments(const char *open)
{
    int depth = 0;
    for (const char *at = open; *at; at++) {
        depth += (*at == '<') - (*at == '>' && at[-1] != '-');
        if (!depth)
            return at + 1;
    }
    return NULL;
}

static char *without_template_arguments(const char *name)
{
    static const char dots[] = "<...>";
    char *copy = xmalloc(strlen(name) + 1);
    char *end = copy;
    for (const char *at = name; *at;) {
        // Rust's <T as Trait>::method begins with a bracket, and operator<< has its own.
        bool opens = *at == '<' && at > name && at[-1] != '<' && !follows_operator(name, at);
        const char *past = opens ? past_arguments(at) : NULL;
        if (past && (size_t)(past - at) >= sizeof dots) {
            end = stpcpy(end, dots);
            at = past;
        } else {
            *end++ = *at++;
        }
    }
    *end = '\0';
    return copy;
}

char *name_shortened(const char *function)
{
    if (strlen(function) <= LONG_NAME)
        return xstrdup(function);
    char *name = without_template_arguments(function);
    size_t length = strlen(name);
    size_t stem = name_stem_length(name);
    if (length <= LONG_NAME || length - stem <= strlen("(...) const"))
        return name;
    char *shorter = xformat("%.*s(...)", (int)stem, name);
    free(name);
    return shorter;
}

static size_t standard_namespace_length(const char *name)
{
    static const char *const namespaces[] = {"System.Collections.Generic.",
                                             "System.Collections.Concurrent.", "System."};
    for (size_t i = 0; i < sizeof namespaces / sizeof namespaces[0]; i++) {
        if (strncmp(name, namespaces[i], strlen(namespaces[i])) == 0)
            return strlen(namespaces[i]);
    }
    return 0;
}

char *name_of_class_shortened(const char *name)
{
    char *copy = xstrdup(name);
    if (strlen(name) <= LONG_NAME)
        return copy;
    char *end = copy;
    for (const char *at = name + standard_namespace_length(name); *at;) {
        bool argument_follows = *at == '<' || *at == ',';
        *end++ = *at++;
        at += argument_follows ? standard_namespace_length(at) : 0;
    }
    *end = '\0';
    return copy;
}

const char *name_without_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
