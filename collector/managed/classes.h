// The classes of one process. Those with the same name and assembly, as in two AppDomains, share a
// number. Where assemblies share a name, all but the first to be seen are "NAME in ASSEMBLY".
#ifndef COLLECTOR_MANAGED_CLASSES_H
#define COLLECTOR_MANAGED_CLASSES_H

#include "common/map.h"
#include "common/memory.h"

// All zeros is the start.
struct class_names {
    struct map by_key, by_text, name_uses;
    VECTOR(char *) names;
};

// The text is a MESSAGE_MANAGED_CLASS's. A key may be used again, once its class has been unloaded.
void class_names_add(struct class_names *classes, uint64_t key, const char *text);

// Numbers are from 1 to names.count. Zero stands for every class that has not been named.
static inline uint32_t class_number(const struct class_names *classes, uint64_t key)
{
    return (uint32_t)map_get(&classes->by_key, key);
}

const char *class_name(const struct class_names *classes, uint32_t number);

void class_names_free(struct class_names *classes);

#endif
