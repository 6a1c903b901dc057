// The parts of Mono's embedding and profiler interfaces that we use. They are declared here and
// looked up when Mono starts, so the project needs neither its headers nor its library.
#ifndef PRELOAD_RUNTIMES_MONO_API_H
#define PRELOAD_RUNTIMES_MONO_API_H

#include "preload/object.h"

typedef struct MonoClass MonoClass;
typedef struct MonoJitInfo MonoJitInfo;
typedef struct MonoMethod MonoMethod;
typedef struct MonoProfiler MonoProfiler;
typedef struct MonoProfilerDesc *MonoProfilerHandle;

typedef void mono_jit_done_callback(MonoProfiler *, MonoMethod *, MonoJitInfo *);
typedef void mono_code_buffer_callback(MonoProfiler *, const void *start, uint64_t size, int type,
                                       const void *data);

// F(result, name, parameters)
#define MONO_FUNCTIONS(F)                                                                          \
    F(int, mini_parse_debug_option, const char *)                                                  \
    F(const char *, mono_class_get_name, MonoClass *)                                              \
    F(const char *, mono_class_get_namespace, MonoClass *)                                         \
    F(MonoClass *, mono_class_get_nesting_type, MonoClass *)                                       \
    F(int, mono_jit_info_get_code_size, MonoJitInfo *)                                             \
    F(void *, mono_jit_info_get_code_start, MonoJitInfo *)                                         \
    F(MonoClass *, mono_method_get_class, MonoMethod *)                                            \
    F(const char *, mono_method_get_name, MonoMethod *)                                            \
    F(MonoProfilerHandle, mono_profiler_create, MonoProfiler *)                                    \
    F(void, mono_profiler_set_jit_code_buffer_callback, MonoProfilerHandle,                        \
      mono_code_buffer_callback *)                                                                 \
    F(void, mono_profiler_set_jit_done_callback, MonoProfilerHandle, mono_jit_done_callback *)

#define MONO_DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
struct mono_api {
    MONO_FUNCTIONS(MONO_DECLARE)
};
#undef MONO_DECLARE

extern struct mono_api mono;

// Fills in `mono`. Returns false if the object lacks any function.
bool mono_api_find(const struct object *runtime);

#endif
