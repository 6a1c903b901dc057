#include "common/symbols/name_cache.h"

#include "common/symbols/demangle.h"

#include <stdlib.h>

const char *name_cache_get(const struct name_cache *cache, const void *key)
{
    return (const char *)(uintptr_t)map_get(&cache->names, (uintptr_t)key);
}

const char *name_cache_put(struct name_cache *cache, const void *key, char *name)
{
    *map_slot(&cache->names, (uintptr_t)key) = (uintptr_t)name;
    return name;
}

const char *name_cache_demangle(struct name_cache *cache, const char *symbol)
{
    const char *name = name_cache_get(cache, symbol);
    return name ? name : name_cache_put(cache, symbol, demangle(symbol));
}

void name_cache_free(struct name_cache *cache)
{
    for (size_t i = 0; i < cache->names.capacity; i++)
        free((void *)(uintptr_t)cache->names.entries[i].value);
    map_free(&cache->names);
}
