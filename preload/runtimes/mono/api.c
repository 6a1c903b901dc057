#include "preload/runtimes/mono/api.h"

#include "preload/symbols.h"

#define MONO_FIND(result, name, ...)                                                               \
    mono.name = (__typeof__(mono.name))symbol_in(runtime, #name);                                  \
    found &= mono.name != NULL;

struct mono_api mono;

bool mono_api_find(const struct object *runtime)
{
    bool found = true;
    MONO_FUNCTIONS(MONO_FIND)
    return found;
}

bool mono_api_find_heap(const struct object *runtime)
{
    // Boehm's collector cannot walk its heap, and only SGen has a bridge.
    bool found = symbol_in(runtime, "mono_gc_register_bridge_callbacks");
    MONO_HEAP_FUNCTIONS(MONO_FIND)
    return found;
}
