#include "tools/report/base/store.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_SIZE = 64 * 1024,
    ALIGNMENT = 8,
};

void *object_store_adopt(struct object_store *store, void *memory)
{
    VECTOR_PUSH(&store->chunks, memory);
    return memory;
}

void *object_store_new(struct object_store *store, size_t size)
{
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!store->next || size > store->left) {
        store->left = size > CHUNK_SIZE ? size : CHUNK_SIZE;
        store->next = object_store_adopt(store, xcalloc(1, store->left));
    }
    void *memory = store->next;
    store->next += size;
    store->left -= size;
    return memory;
}

char *object_store_text(struct object_store *store, const char *text, size_t size)
{
    char *copy = object_store_new(store, size + 1);
    return size ? memcpy(copy, text, size) : copy;
}

void object_store_free(struct object_store *store)
{
    for (size_t i = 0; i < store->chunks.count; i++)
        free(store->chunks.items[i]);
    free((void *)store->chunks.items);
    *store = (struct object_store){0};
}
