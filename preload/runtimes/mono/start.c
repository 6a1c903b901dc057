// Mono reads MONO_DEBUG as it starts, embedded or not, and before it generates any code. That is
// the moment to attach; the answer itself stays the user's, since managed code can ask too.
#include "preload/notes.h"
#include "preload/runtimes/mono/code_names.h"
#include "preload/runtimes/runtime.h"
#include "preload/stacks.h"
#include "preload/symbols.h"

#include <stdatomic.h>

static void attach(const struct object *runtime)
{
    if (!mono_api_find(runtime)) {
        note_warning("Mono's methods have no names, since this Mono lacks the profiler interface");
        return;
    }
    if (mono.mini_parse_debug_option("disable_omit_fp"))
        note_setting("Mono: MONO_DEBUG=disable_omit_fp");
    stacks_begin_ours();
    MonoProfilerHandle profiler = mono.mono_profiler_create(NULL);
    stacks_end_ours();
    mono_names_start(profiler);
    note_setting("Mono: a profiler that names methods");
}

const char *mono_answer_debug(const char *value, const void *caller)
{
    static atomic_flag attached = ATOMIC_FLAG_INIT;
    struct object runtime;
    if (runtime_may_change.jit && object_at(caller, &runtime) &&
        symbol_in(&runtime, "mono_jit_init") && !atomic_flag_test_and_set(&attached))
        attach(&runtime);
    return value;
}
