#include "unwind/trace.h"

#include "unwind/module/registry.h"

static const uint64_t WHOLE_SEED = 0x6a09e667f3bcc908U;
static const uint64_t CUT_SEED = 0xbb67ae8584caa73bU;

unsigned trace_depth;
_Atomic uint64_t trace_era;

size_t unwind_trace_size(unsigned depth)
{
    size_t per_frame = sizeof(struct trace_frame) + sizeof(struct trace_pending) +
                       TRACE_CHECKS_PER_FRAME * sizeof(struct trace_check);
    return sizeof(struct unwind_trace) + ((size_t)depth + 1) * per_frame;
}

uint64_t unwind_root_hash(bool is_cut)
{
    return is_cut ? CUT_SEED : WHOLE_SEED;
}

void trace_restart(struct unwind_trace *trace, enum outcome end)
{
    trace->innermost = trace->frames;
    trace->end = end;
    trace->frames[0] =
        (struct trace_frame){.sp = UINTPTR_MAX, .hash = unwind_root_hash(end != OUTCOME_ROOT)};
}

void trace_begin(struct unwind_trace *trace)
{
    if (trace->owner != stack_owner()) {
        trace->owner = stack_owner();
        trace->home = stack_home();
    }
    trace->pending = (struct trace_pending *)(trace->frames + trace_depth + 1);
    trace->checks = (struct trace_check *)(trace->pending + trace_depth + 1);
    trace->flags = TRACE_UNCHECKED;
    trace->added = 0;
    trace_restart(trace, OUTCOME_LOST);
}

bool trace_add(uintptr_t address, void *trace)
{
    struct unwind_trace *self = trace;
    if (self->added == trace_depth)
        return false;
    self->pending[self->added++] = (struct trace_pending){
        .address = address, .module = registry_number(unwind_module_at(address))};
    return true;
}

uint64_t trace_finish(struct unwind_trace *trace, uintptr_t pc, bool is_whole)
{
    if (!trace->added) {
        trace_add(pc - 1, trace);
        is_whole = false;
    }
    unsigned count = trace->added;
    trace_restart(trace, is_whole ? OUTCOME_ROOT : OUTCOME_LOST);
    for (unsigned i = 1; i <= count; i++) {
        const struct trace_pending *pending = &trace->pending[count - i];
        uint64_t key = registry_frame_key(pending->module, pending->address);
        trace->frames[i] = (struct trace_frame){.address = pending->address,
                                                .hash = mix(trace->frames[i - 1].hash, key)};
    }
    trace->innermost += count;
    return trace->innermost->hash;
}

unsigned unwind_count(const struct unwind_trace *trace)
{
    return (unsigned)(trace->innermost - trace->frames);
}

bool unwind_is_cut(const struct unwind_trace *trace)
{
    return trace->end != OUTCOME_ROOT;
}

uintptr_t unwind_address(const struct unwind_trace *trace, unsigned level)
{
    return trace->frames[level + 1].address;
}

uintptr_t unwind_stack_pointer(const struct unwind_trace *trace, unsigned level)
{
    return trace->frames[level + 1].sp;
}

uint64_t unwind_hash(const struct unwind_trace *trace, unsigned level)
{
    return trace->frames[level + 1].hash;
}
