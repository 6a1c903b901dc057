// The parts of Mono's embedding and profiler interfaces that we use. They are declared here and
// looked up when Mono starts, so the project needs neither its headers nor its library.
#ifndef PRELOAD_RUNTIMES_MONO_API_H
#define PRELOAD_RUNTIMES_MONO_API_H

#include "preload/object.h"

typedef struct MonoClass MonoClass;
typedef struct MonoClassField MonoClassField;
typedef struct MonoImage MonoImage;
typedef struct MonoJitInfo MonoJitInfo;
typedef struct MonoMethod MonoMethod;
typedef struct MonoObject MonoObject;
typedef struct MonoProfiler MonoProfiler;
typedef struct MonoProfilerDesc *MonoProfilerHandle;
typedef struct MonoType MonoType;
typedef struct MonoVTable MonoVTable;

typedef void mono_jit_done_callback(MonoProfiler *, MonoMethod *, MonoJitInfo *);
typedef void mono_code_buffer_callback(MonoProfiler *, const void *start, uint64_t size, int type,
                                       const void *data);
typedef void mono_runtime_callback(MonoProfiler *);
typedef void mono_vtable_callback(MonoProfiler *, MonoVTable *);
typedef void mono_thread_name_callback(MonoProfiler *, uintptr_t thread, const char *name);
typedef void mono_allocation_callback(MonoProfiler *, MonoObject *);
typedef void mono_gc_event_callback(MonoProfiler *, int event, uint32_t generation, int is_serial);
typedef void mono_resize_callback(MonoProfiler *, uintptr_t size);
typedef void mono_root_register_callback(MonoProfiler *, const void *start, uintptr_t size,
                                         int source, const void *key, const char *name);
typedef void mono_root_unregister_callback(MonoProfiler *, const void *start);
typedef void mono_roots_callback(MonoProfiler *, uint64_t count, const void *const *addresses,
                                 MonoObject *const *objects);
typedef int mono_walk_callback(MonoObject *, MonoClass *, uintptr_t size, uintptr_t count,
                               MonoObject **references, uintptr_t *offsets, void *data);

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

// Those that only --managed needs.
#define MONO_HEAP_FUNCTIONS(F)                                                                     \
    F(MonoClassField *, mono_class_get_fields, MonoClass *, void **iterator)                       \
    F(MonoImage *, mono_class_get_image, MonoClass *)                                              \
    F(MonoType *, mono_class_get_type, MonoClass *)                                                \
    F(uint32_t, mono_field_get_flags, MonoClassField *)                                            \
    F(const char *, mono_field_get_name, MonoClassField *)                                         \
    F(uint32_t, mono_field_get_offset, MonoClassField *)                                           \
    F(void, mono_free, void *)                                                                     \
    F(void, mono_gc_collect, int generation)                                                       \
    F(int, mono_gc_walk_heap, int flags, mono_walk_callback *, void *data)                         \
    F(const char *, mono_image_get_name, MonoImage *)                                              \
    F(unsigned, mono_object_get_size, MonoObject *)                                                \
    F(MonoVTable *, mono_object_get_vtable, MonoObject *)                                          \
    F(int, mono_profiler_enable_allocations, void)                                                 \
    F(void, mono_profiler_set_gc_allocation_callback, MonoProfilerHandle,                          \
      mono_allocation_callback *)                                                                  \
    F(void, mono_profiler_set_gc_event_callback, MonoProfilerHandle, mono_gc_event_callback *)     \
    F(void, mono_profiler_set_gc_resize_callback, MonoProfilerHandle, mono_resize_callback *)      \
    F(void, mono_profiler_set_gc_root_register_callback, MonoProfilerHandle,                       \
      mono_root_register_callback *)                                                               \
    F(void, mono_profiler_set_gc_root_unregister_callback, MonoProfilerHandle,                     \
      mono_root_unregister_callback *)                                                             \
    F(void, mono_profiler_set_gc_roots_callback, MonoProfilerHandle, mono_roots_callback *)        \
    F(void, mono_profiler_set_runtime_initialized_callback, MonoProfilerHandle,                    \
      mono_runtime_callback *)                                                                     \
    F(void, mono_profiler_set_runtime_shutdown_begin_callback, MonoProfilerHandle,                 \
      mono_runtime_callback *)                                                                     \
    F(void, mono_profiler_set_thread_name_callback, MonoProfilerHandle,                            \
      mono_thread_name_callback *)                                                                 \
    F(void, mono_profiler_set_vtable_loaded_callback, MonoProfilerHandle, mono_vtable_callback *)  \
    F(void, mono_profiler_set_vtable_loading_callback, MonoProfilerHandle, mono_vtable_callback *) \
    F(void *, mono_thread_info_current_unchecked, void)                                            \
    F(void, mono_threads_attach_tools_thread, void)                                                \
    F(void *, mono_threads_enter_gc_safe_region, void **stack_mark)                                \
    F(void *, mono_threads_enter_gc_unsafe_region, void **stack_mark)                              \
    F(void, mono_threads_exit_gc_safe_region, void *cookie, void **stack_mark)                     \
    F(void, mono_threads_exit_gc_unsafe_region, void *cookie, void **stack_mark)                   \
    F(char *, mono_type_get_name, MonoType *)                                                      \
    F(MonoClass *, mono_vtable_class, MonoVTable *)                                                \
    F(void *, mono_vtable_get_static_field_data, MonoVTable *)

#define MONO_DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
struct mono_api {
    MONO_FUNCTIONS(MONO_DECLARE)
    MONO_HEAP_FUNCTIONS(MONO_DECLARE)
};
#undef MONO_DECLARE

extern struct mono_api mono;

// Each fills in its part of `mono`, and returns false if the object lacks any function.
bool mono_api_find(const struct object *runtime);
bool mono_api_find_heap(const struct object *runtime);

// An object's size in the heap.
static inline uint64_t mono_aligned_size(uint64_t size)
{
    return (size + 7) & ~UINT64_C(7);
}

#endif
