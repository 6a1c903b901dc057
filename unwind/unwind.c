// Sets the parts up, and chooses between the back ends.
#include "unwind/unwind.h"

#include "unwind/arch.h"
#include "unwind/cached/cache.h"
#include "unwind/libunwind/presence.h"
#include "unwind/libunwind/walk.h"
#include "unwind/memo.h"
#include "unwind/module/registry.h"
#include "unwind/root.h"
#include "unwind/trace.h"

static bool uses_libunwind;

size_t unwind_memory_size(void)
{
    return arch_memory_size() + registry_memory_size() + memo_memory_size();
}

void unwind_init(void *memory, unsigned depth, uint64_t salt)
{
    trace_depth = depth ? depth : 1;
    stack_init();
    root_init();
    arch_init(memory);
    registry_init((char *)memory + arch_memory_size());
    memo_init((char *)memory + arch_memory_size() + registry_memory_size());
    unwind_set_salt(salt);
}

void unwind_set_salt(uint64_t salt)
{
    registry_displacements[0] = mix(salt, 0);
    trace_era++;
    uses_libunwind = uses_libunwind && presence_is_empty();
}

const char *unwind_use_libunwind(void)
{
    const char *error = uses_libunwind ? NULL : libunwind_load();
    uses_libunwind = !error;
    trace_era++;
    return error;
}

uint64_t unwind_walk(struct unwind_trace *trace, uintptr_t pc, uintptr_t sp, uintptr_t fp)
{
    if (__builtin_expect(uses_libunwind, 0))
        return libunwind_walk(trace, pc, sp, fp);
    return arch_walk(trace, pc, sp, fp);
}

bool unwind_foresee(const struct unwind_module *module, uintptr_t address, uint64_t outer,
                    uint64_t hash)
{
    if (mix(outer, registry_frame_key(registry_number(module), address)) != hash)
        return false;
    if (!uses_libunwind)
        cache_foresee(address);
    return true;
}

bool unwind_each(const void *context, bool (*visit)(uintptr_t address, void *data), void *data)
{
    return uses_libunwind ? libunwind_each(context, visit, data) : arch_each(context, visit, data);
}

void unwind_loader_freed(const void *block)
{
    for (struct unwind_module *module; (module = registry_find(block));) {
        arch_forget(module);
        if (uses_libunwind)
            libunwind_forget(module);
        registry_remove(module);
        trace_era++;
    }
}

void unwind_forget_modules(void)
{
    for (uint32_t index = 0; index < UNWIND_MAX_MODULES; index++)
        unwind_loader_freed(registry_link_map(index));
    trace_era++;
}
