// Owns the strings that look-ups return, so that each is worked out once. A key is the address of
// whatever the string was made from. All zeros is an empty cache.
#ifndef COMMON_SYMBOLS_NAME_CACHE_H
#define COMMON_SYMBOLS_NAME_CACHE_H

#include "common/map.h"

struct name_cache {
    struct map names;
};

const char *name_cache_get(const struct name_cache *cache, const void *key);

// Takes over `name`, whose key must be new, and returns it.
const char *name_cache_put(struct name_cache *cache, const void *key, char *name);

// The demangled form of a symbol, which must stay where it is.
const char *name_cache_demangle(struct name_cache *cache, const char *symbol);

void name_cache_free(struct name_cache *cache);

#endif
