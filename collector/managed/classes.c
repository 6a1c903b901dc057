#include "collector/managed/classes.h"

#include "common/hash.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static uint32_t add_name(struct class_names *classes, const char *text)
{
    const char *end = strchr(text, '\n'), *name = end ? end + 1 : text;
    bool is_taken = (*map_slot(&classes->name_uses, hash_bytes(name, strlen(name))))++;
    VECTOR_PUSH(&classes->names, is_taken && end
                                     ? xformat("%s in %.*s", name, (int)(end - text), text)
                                     : xstrdup(name));
    return (uint32_t)classes->names.count;
}

void class_names_add(struct class_names *classes, uint64_t key, const char *text)
{
    uint64_t *number = map_slot(&classes->by_text, hash_bytes(text, strlen(text)));
    if (!*number)
        *number = add_name(classes, text);
    *map_slot(&classes->by_key, key) = *number;
}

const char *class_name(const struct class_names *classes, uint32_t number)
{
    return number ? classes->names.items[number - 1] : "<unnamed class>";
}

void class_names_free(struct class_names *classes)
{
    for (size_t i = 0; i < classes->names.count; i++)
        free(classes->names.items[i]);
    free(classes->names.items);
    map_free(&classes->by_key);
    map_free(&classes->by_text);
    map_free(&classes->name_uses);
    *classes = (struct class_names){0};
}
