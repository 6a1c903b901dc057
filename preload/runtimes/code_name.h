// Puts together a name for generated code, without allocating. What does not fit is left off.
#ifndef PRELOAD_RUNTIMES_CODE_NAME_H
#define PRELOAD_RUNTIMES_CODE_NAME_H

#include <stddef.h>

// All zeros is an empty name.
struct code_name {
    size_t length;
    char text[400];
};

static inline void code_name_add(struct code_name *name, const char *piece)
{
    while (piece && *piece && name->length < sizeof name->text - 1)
        name->text[name->length++] = *piece++;
}

#endif
