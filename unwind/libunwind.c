#include "unwind/libunwind.h"

#include "unwind/trace.h"

const char *libunwind_load(void)
{
    return "this build has no libunwind back end";
}

uint64_t libunwind_walk(struct unwind_trace *trace, uintptr_t pc, uintptr_t sp)
{
    (void)sp;
    trace_begin(trace);
    trace_add(pc - 1, trace);
    return trace_finish(trace, false);
}

void libunwind_forget(const struct unwind_module *module)
{
    (void)module;
}
