#include "preload/runtimes/mono/api.h"

#include "preload/symbols.h"

struct mono_api mono;

bool mono_api_find(const struct object *runtime)
{
    bool found = true;
#define MONO_FIND(result, name, ...)                                                               \
    mono.name = (__typeof__(mono.name))symbol_in(runtime, #name);                                  \
    found = found && mono.name;
    MONO_FUNCTIONS(MONO_FIND)
    return found;
}
