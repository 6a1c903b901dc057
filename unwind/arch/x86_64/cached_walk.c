// The walk that runs on every allocation. It follows cached rules until it meets a frame of the
// previous walk, and then only checks that the words which led on from there are unchanged.
#include "unwind/arch.h"
#include "unwind/arch/x86_64/cursor.h"
#include "unwind/arch/x86_64/general_walk.h"

#define LIKELY(condition) __builtin_expect(!!(condition), 1)

static void renew(struct unwind_trace *trace)
{
    trace->unloads = rule_cache.unloads;
    trace_begin(trace);
    trace->is_reusable = true;
}

// Of the first `count` checks, the number up to and including the innermost that fails; or 0.
static inline unsigned find_change(const struct unwind_trace *trace, unsigned count,
                                   struct stack_view *view)
{
    const struct trace_check *checks = trace->checks;
    size_t left = count;
    if (LIKELY(!trace->left_home)) {
#pragma GCC unroll 4
        for (; left > 0; left--)
            if (stack_word(checks[left - 1].slot) != checks[left - 1].value)
                break;
        return (unsigned)left;
    }
    for (uintptr_t value; left > 0; left--)
        if (!stack_read(view, checks[left - 1].slot, &value) || value != checks[left - 1].value)
            break;
    return (unsigned)left;
}

// What lies beyond the outermost frame is not covered by checks, so take that step again.
static bool ends_as_before(const struct unwind_trace *trace, struct stack_view *view)
{
    const struct trace_frame *last = &trace->frames[1];
    struct cursor cursor = {last->sp, last->address, last->fp, false};
    enum outcome outcome = cursor_step(&cursor, cursor_site(&cursor, view).rule, view);
    if (outcome == OUTCOME_CALLER)
        outcome = cursor_arrival(cursor_site(&cursor, view));
    return outcome == trace->end;
}

// Whether the old frames from `*known` outwards complete a stack that has `fresh` new ones. If not,
// moves `*known` past those that cannot either.
static inline bool can_join(const struct unwind_trace *trace, const struct trace_frame **known,
                            size_t fresh, struct stack_view *view)
{
    size_t total = (size_t)(*known - trace->frames) + fresh;
    if (total > trace_depth || (trace->end == OUTCOME_CALLER && total < trace_depth))
        return false;
    unsigned changed = find_change(trace, (*known)->checks, view);
    if (changed) {
        while ((*known)->checks >= changed)
            --*known;
        return false;
    }
    if (LIKELY(trace->end_is_certain) || ends_as_before(trace, view))
        return true;
    *known = trace->frames;
    return false;
}

// Adds the checks for the step from `frame` to `caller`, and returns their new end.
static struct trace_check *add_rare_checks(struct trace_check *check,
                                           const struct trace_pending *frame,
                                           const struct trace_frame *caller)
{
    struct slots slots = cursor_slots(frame->rule, frame->sp, frame->fp, caller->sp);
    bool is_call = rule_kind(frame->rule) != RULE_SIGNAL;
    *check++ = (struct trace_check){slots.pc, caller->address + is_call};
    if (caller->needs_fp)
        *check++ = (struct trace_check){slots.fp, caller->fp};
    *check++ = (struct trace_check){slots.sp, caller->sp};
    return check;
}

static inline void keep(struct trace_frame *frame, const struct trace_pending *pending,
                        uint64_t name, uint32_t checks, bool needs_fp)
{
    *frame =
        (struct trace_frame){pending->sp, pending->address, pending->fp, name, checks, needs_fp};
}

// Names the first `fresh` pending frames, and puts them inside the frame `caller`.
static inline uint64_t extend(struct unwind_trace *trace, struct trace_frame *caller, size_t fresh)
{
    struct trace_check *checks = trace->checks;
    struct trace_check *check = checks + caller->checks;
    const struct trace_pending *first = trace->pending;
    uint64_t name = caller->name;
    bool needs_fp = caller->needs_fp;
    trace->count = (unsigned)((size_t)(caller - trace->frames) + fresh);
    for (const struct trace_pending *frame = first + fresh; frame-- > first; caller++) {
        rule_t rule = frame->rule;
        bool restores_fp = true;
        if (LIKELY(rule_kind(rule) == RULE_PLAIN)) {
            restores_fp = rule_saved(rule) != 0;
            check[0] = (struct trace_check){caller->sp - WORD, caller->address + 1};
            check[1] = (struct trace_check){caller->sp - rule_saved(rule), caller->fp};
            check += 1 + (restores_fp & needs_fp);
        } else {
            check = add_rare_checks(check, frame, caller);
        }
        needs_fp = (needs_fp & !restores_fp) | ((rule & RULE_NEEDS_FP) != 0);
        name = mix(name, registry_frame_key(frame->module, frame->address));
        keep(caller + 1, frame, name, (uint32_t)(check - checks), needs_fp);
    }
    return name;
}

// Replaces the whole trace with the pending frames.
static uint64_t replace(struct unwind_trace *trace, size_t fresh, enum outcome end)
{
    const struct trace_pending *last = &trace->pending[fresh - 1];
    trace_restart(trace, end);
    trace->end_is_certain = last->rule == RULE_ROOT;
    uint64_t key = registry_frame_key(last->module, last->address);
    // Code without a table is judged by rbp, even when it lies just beyond the last frame.
    bool needs_fp = last->rule & RULE_NEEDS_FP || end == OUTCOME_LOST;
    keep(&trace->frames[1], last, mix(trace->frames[0].name, key), 0, needs_fp);
    return extend(trace, &trace->frames[1], fresh - 1);
}

// cursor_step, for a plain rule whose slots are in view.
static inline bool step_quickly(struct cursor *cursor, rule_t rule, const struct stack_view *view)
{
    uintptr_t sp = (rule & RULE_FROM_FP ? cursor->fp : cursor->sp) + rule_offset(rule);
    uintptr_t saved = rule_saved(rule);
    uintptr_t fp_slot = sp - (saved ? saved : WORD);
    if (!LIKELY(sp > cursor->sp && stack_view_holds(view, sp - WORD) && fp_slot >= view->low))
        return false;
    uintptr_t fp = stack_word(fp_slot);
    *cursor = (struct cursor){sp, stack_word(sp - WORD) - 1, saved ? fp : cursor->fp, false};
    return true;
}

// Takes the frame at the cursor, whatever its kind, and steps out of it.
static enum outcome take_slowly(struct unwind_trace *trace, size_t *fresh, struct cursor *cursor,
                                struct stack_view *view)
{
    struct site site = cursor_site(cursor, view);
    enum outcome outcome = cursor_arrival(site);
    if (outcome != OUTCOME_CALLER)
        return outcome;
    trace->pending[(*fresh)++] =
        (struct trace_pending){cursor->sp, cursor->address, cursor->fp, site.rule, site.module};
    return *fresh > trace_depth ? OUTCOME_CALLER : cursor_step(cursor, site.rule, view);
}

uint64_t arch_walk(struct unwind_trace *trace, uintptr_t pc, uintptr_t sp, uintptr_t fp)
{
    if (!LIKELY(trace->owner == stack_owner() && trace->unloads == rule_cache.unloads &&
                trace->is_reusable))
        renew(trace);
    struct stack_view view = stack_view_from(&trace->home, sp);
    struct cursor cursor = {sp, pc - 1, fp, false};
    const struct trace_frame *known = &trace->frames[trace->count];
    size_t fresh = 0;
    enum outcome outcome = OUTCOME_CALLER;
    while (outcome == OUTCOME_CALLER && fresh <= trace_depth) {
        while (known->sp < cursor.sp)
            known--;
        if (known->sp == cursor.sp && known->address == cursor.address && known > trace->frames &&
            (!known->needs_fp || known->fp == cursor.fp) && can_join(trace, &known, fresh, &view)) {
            trace->left_home = view.left_home;
            return extend(trace, (struct trace_frame *)known, fresh);
        }
        struct site site = cache_find(cursor.address);
        trace->pending[fresh] =
            (struct trace_pending){cursor.sp, cursor.address, cursor.fp, site.rule, site.module};
        if (LIKELY(rule_kind(site.rule) == RULE_PLAIN && step_quickly(&cursor, site.rule, &view))) {
            fresh++;
        } else {
            struct cursor moved = cursor;
            size_t count = fresh;
            outcome = take_slowly(trace, &count, &moved, &view);
            cursor = moved;
            fresh = count;
        }
    }
    if (outcome == OUTCOME_NEEDS_REGISTERS || fresh == 0)
        return general_walk(trace, (struct unwind_start){pc, sp, fp});
    trace->left_home = view.left_home;
    return replace(trace, fresh > trace_depth ? trace_depth : fresh, outcome);
}
