#include "unwind/arch/x86_64/general_walk.h"

#include "unwind/arch.h"
#include "unwind/arch/x86_64/cursor.h"
#include "unwind/dwarf/step.h"

enum {
    CALLEE_SAVED = 1 << DWARF_RBX | 1 << DWARF_RBP | 0xf << DWARF_R12,
    MAX_OWN_FRAMES = 32,
};

struct walker {
    struct cursor cursor;
    struct registers registers;
    struct stack_view view;
    unsigned switches;
};

// Takes the cursor's registers, and forgets the rest.
static void keep_cursor_only(struct walker *walker)
{
    const struct cursor *cursor = &walker->cursor;
    walker->registers.known = 0;
    registers_set(&walker->registers, DWARF_RIP, cursor->address + !cursor->is_interrupted);
    registers_set(&walker->registers, DWARF_RSP, cursor->sp);
    registers_set(&walker->registers, DWARF_RBP, cursor->fp);
}

static bool take_registers(struct walker *walker, bool is_interrupted)
{
    struct cursor *cursor = &walker->cursor;
    uintptr_t pc;
    if (!registers_get(&walker->registers, DWARF_RIP, &pc) ||
        !registers_get(&walker->registers, DWARF_RSP, &cursor->sp))
        return false;
    if (!registers_get(&walker->registers, DWARF_RBP, &cursor->fp))
        cursor->fp = 0;
    cursor->address = pc - !is_interrupted;
    cursor->is_interrupted = is_interrupted;
    return true;
}

static enum outcome step_by_table(struct walker *walker, const struct frame_entry *entry)
{
    struct frame_row row;
    if (!frame_row_at(entry, walker->cursor.address, &row) ||
        !frame_step(entry, &row, DWARF_RSP, &walker->view, &walker->registers))
        return OUTCOME_LOST;
    return take_registers(walker, entry->is_signal_frame) ? OUTCOME_CALLER : OUTCOME_LOST;
}

static enum outcome step(struct walker *walker, rule_t rule)
{
    uintptr_t address = walker->cursor.address;
    uintptr_t sp = walker->cursor.sp;
    struct unwind_module *module =
        rule_kind(rule) <= RULE_GENERAL ? unwind_module_at(address) : NULL;
    struct frame_entry entry;
    enum outcome outcome;
    if (module && registry_find_entry(module, address, &entry)) {
        outcome = step_by_table(walker, &entry);
    } else {
        outcome = cursor_step(&walker->cursor, rule, &walker->view);
        keep_cursor_only(walker);
    }
    if (outcome == OUTCOME_CALLER && walker->cursor.sp <= sp &&
        ++walker->switches > STACK_MAX_SWITCHES)
        return OUTCOME_LOST;
    return outcome;
}

static bool visit_all(struct walker *walker, bool (*visit)(uintptr_t, void *), void *data)
{
    enum outcome outcome = OUTCOME_CALLER;
    while (outcome == OUTCOME_CALLER) {
        struct site site = cursor_site(&walker->cursor, &walker->view);
        outcome = cursor_arrival(site);
        if (outcome == OUTCOME_CALLER)
            outcome = visit(walker->cursor.address, data) ? step(walker, site.rule) : OUTCOME_LOST;
    }
    return outcome == OUTCOME_ROOT;
}

bool arch_each(const ucontext_t *context, bool (*visit)(uintptr_t, void *), void *data)
{
    static const uint8_t by_dwarf_number[ROW_COLUMNS] = {
        REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI, REG_RBP, REG_RSP, REG_R8,
        REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
    const greg_t *saved = context->uc_mcontext.gregs;
    struct walker walker = {0};
    for (unsigned number = 0; number < ROW_COLUMNS; number++)
        registers_set(&walker.registers, number, (uintptr_t)saved[by_dwarf_number[number]]);
    return take_registers(&walker, true) && visit_all(&walker, visit, data);
}

// The frame that calls this must stay live for as long as the registers are used.
__attribute__((always_inline)) static inline void capture(struct registers *registers)
{
    __asm__ volatile("mov %%rbx, 3*8(%0)\n\t"
                     "mov %%rbp, 6*8(%0)\n\t"
                     "mov %%rsp, 7*8(%0)\n\t"
                     "mov %%r12, 12*8(%0)\n\t"
                     "mov %%r13, 13*8(%0)\n\t"
                     "mov %%r14, 14*8(%0)\n\t"
                     "mov %%r15, 15*8(%0)\n\t"
                     "lea 0(%%rip), %%rax\n\t"
                     "mov %%rax, 16*8(%0)"
                     :
                     : "D"(registers->values)
                     : "rax", "memory");
    registers->known = CALLEE_SAVED | 1 << DWARF_RSP | 1 << DWARF_RIP;
}

// A start holds only three registers. The others are found by unwinding our own frames up to it.
static void climb_to(struct walker *walker, struct unwind_start start)
{
    struct cursor *cursor = &walker->cursor;
    take_registers(walker, true);
    for (unsigned i = 0; i < MAX_OWN_FRAMES && cursor->sp < start.sp; i++)
        if (step(walker, cursor_site(cursor, &walker->view).rule) != OUTCOME_CALLER)
            break;
    if (cursor->sp != start.sp || cursor->address != start.pc - 1) {
        *cursor = (struct cursor){start.sp, start.pc - 1, start.fp, false};
        keep_cursor_only(walker);
    }
}

uint64_t general_walk(struct unwind_trace *trace, struct unwind_start start)
{
    struct walker walker = {0};
    capture(&walker.registers);
    climb_to(&walker, start);
    trace_begin(trace);
    return trace_finish(trace, start.pc, visit_all(&walker, trace_add, trace));
}
