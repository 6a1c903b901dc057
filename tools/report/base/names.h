// Taking apart the names of functions and files.
#ifndef TOOLS_REPORT_BASE_NAMES_H
#define TOOLS_REPORT_BASE_NAMES_H

#include <stddef.h>

// The length of a demangled name without its parameters and what follows them.
size_t name_stem_length(const char *function);

struct name_part {
    const char *start;
    size_t length;
};

// The name without its scope and parameters: "in<int>" of "space::Type<int>::in<int>(char)".
struct name_part name_last_part(const char *function);

// A copy, for the caller to free. If the name is long, its template arguments and then its
// parameters become "...".
char *name_shortened(const char *function);

// The same for a managed class. Its type arguments tell one collection from another, so it loses
// the standard library's namespaces instead.
char *name_of_class_shortened(const char *name);

const char *name_without_folder(const char *path);

#endif
