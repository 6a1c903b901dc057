#include "preload/runtimes/mono/code_names.h"

#include "preload/notes.h"
#include "preload/runtimes/runtime.h"
#include "preload/text.h"

// Indexed by MonoProfilerCodeBufferType. The other kinds are methods, or make no calls.
static const char *const trampolines[] = {
    [4] = "<generics trampoline>",
    [6] = "<trampoline>",
    [9] = "<exception trampoline>",
};

// What System.Reflection.Emit makes may lack a name.
static void add_word(struct text *name, const char *word)
{
    text_add(name, word ? word : "");
}

static void add_class(struct text *name, MonoClass *class)
{
    MonoClass *outer = mono.mono_class_get_nesting_type(class);
    if (outer)
        add_class(name, outer);
    else
        add_word(name, mono.mono_class_get_namespace(class));
    if (name->length)
        text_add(name, outer ? "/" : ".");
    add_word(name, mono.mono_class_get_name(class));
}

// mono_method_full_name would allocate, and load the classes of the parameters.
static void name_method(MonoProfiler *profiler, MonoMethod *method, MonoJitInfo *code)
{
    (void)profiler;
    if (!code)
        return;
    char buffer[RUNTIME_NAME_SIZE];
    struct text name = text_in(buffer, sizeof buffer);
    add_class(&name, mono.mono_method_get_class(method));
    text_add(&name, ":");
    add_word(&name, mono.mono_method_get_name(method));
    note_code((uintptr_t)mono.mono_jit_info_get_code_start(code),
              mono.mono_jit_info_get_code_size(code), name.bytes);
}

static void name_trampoline(MonoProfiler *profiler, const void *start, uint64_t size, int type,
                            const void *data)
{
    (void)profiler, (void)data;
    if ((size_t)type < sizeof trampolines / sizeof trampolines[0] && trampolines[type])
        note_code((uintptr_t)start, size, trampolines[type]);
}

void mono_code_names_start(MonoProfilerHandle profiler)
{
    mono.mono_profiler_set_jit_done_callback(profiler, name_method);
    mono.mono_profiler_set_jit_code_buffer_callback(profiler, name_trampoline);
}
