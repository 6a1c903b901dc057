#include "unwind/dwarf/step.h"

#include "unwind/dwarf/expression.h"

struct frame {
    const struct frame_entry *entry;
    struct stack_view *view;
    struct registers registers;
    uintptr_t cfa;
};

static bool evaluate(const struct frame *frame, struct column column, const uintptr_t *first,
                     uintptr_t *value)
{
    struct reader code = frame_row_expression(frame->entry, column);
    return expression_evaluate(code, &frame->registers, frame->view, first, value);
}

static bool find_cfa(struct frame *frame, const struct frame_row *row)
{
    if (row->cfa.kind == COLUMN_IS_EXPRESSION)
        return evaluate(frame, row->cfa, NULL, &frame->cfa);
    if (row->cfa.kind != COLUMN_IN_REGISTER ||
        !registers_get(&frame->registers, (uint64_t)row->cfa.value, &frame->cfa))
        return false;
    frame->cfa += (uintptr_t)row->cfa_offset;
    return true;
}

static bool recover(const struct frame *frame, struct column column, unsigned number,
                    uintptr_t *value)
{
    switch (column.kind) {
    case COLUMN_SAME:
        return registers_get(&frame->registers, number, value);
    case COLUMN_IN_REGISTER:
        return registers_get(&frame->registers, (uint64_t)column.value, value);
    case COLUMN_AT_OFFSET:
        return stack_read(frame->view, frame->cfa + (uintptr_t)column.value, value);
    case COLUMN_IS_OFFSET:
        *value = frame->cfa + (uintptr_t)column.value;
        return true;
    case COLUMN_AT_EXPRESSION:
        return evaluate(frame, column, &frame->cfa, value) &&
               stack_read(frame->view, *value, value);
    case COLUMN_IS_EXPRESSION:
        return evaluate(frame, column, &frame->cfa, value);
    default:
        return false;
    }
}

bool frame_step(const struct frame_entry *entry, const struct frame_row *row, unsigned sp_column,
                struct stack_view *view, struct registers *registers)
{
    struct frame frame = {entry, view, *registers, 0};
    if (!find_cfa(&frame, row))
        return false;
    registers->known = 0;
    for (unsigned number = 0; number < ROW_COLUMNS; number++) {
        uintptr_t value;
        if (recover(&frame, row->columns[number], number, &value))
            registers_set(registers, number, value);
    }
    if (row->columns[sp_column].kind == COLUMN_SAME)
        registers_set(registers, sp_column, frame.cfa);
    return true;
}
