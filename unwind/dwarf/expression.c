#include "unwind/dwarf/expression.h"

enum {
    MAX_VALUES = 16,
    MAX_OPERATIONS = 256
};

// Any failure fails `code`, which ends the run.
struct machine {
    struct reader code;
    const uint8_t *start;
    const struct registers *registers;
    struct stack_view *view;
    uint64_t values[MAX_VALUES];
    unsigned count;
};

static uint64_t fail(struct machine *machine)
{
    reader_fail(&machine->code);
    return 0;
}

static void push(struct machine *machine, uint64_t value)
{
    if (machine->count == MAX_VALUES)
        fail(machine);
    else
        machine->values[machine->count++] = value;
}

static uint64_t pop(struct machine *machine)
{
    return machine->count ? machine->values[--machine->count] : fail(machine);
}

static uint64_t peek(struct machine *machine, uint64_t depth)
{
    return depth < machine->count ? machine->values[machine->count - 1 - depth] : fail(machine);
}

static uint64_t load(struct machine *machine, uint64_t size)
{
    uintptr_t value;
    if (size < 1 || size > sizeof value || !stack_read(machine->view, pop(machine), &value))
        return fail(machine);
    return value & UINT64_MAX >> (64 - 8 * size);
}

static uint64_t offset_register(struct machine *machine, uint64_t number)
{
    uintptr_t value;
    if (!registers_get(machine->registers, number, &value))
        return fail(machine);
    return value + (uint64_t)reader_sleb(&machine->code);
}

static uint64_t binary(struct machine *machine, unsigned operation)
{
    uint64_t right = pop(machine);
    uint64_t left = pop(machine);
    switch (operation) {
    case OP_AND:
        return left & right;
    case OP_OR:
        return left | right;
    case OP_XOR:
        return left ^ right;
    case OP_PLUS:
        return left + right;
    case OP_MINUS:
        return left - right;
    case OP_MUL:
        return left * right;
    case OP_DIV:
        if (right == UINT64_MAX) // dividing the lowest number by -1 would trap
            return -left;
        return right ? (uint64_t)((int64_t)left / (int64_t)right) : fail(machine);
    case OP_MOD:
        return right ? left % right : fail(machine);
    case OP_SHL:
        return right < 64 ? left << right : 0;
    case OP_SHR:
        return right < 64 ? left >> right : 0;
    case OP_SHRA:
        return (uint64_t)((int64_t)left >> (right < 64 ? right : 63));
    case OP_EQ:
        return left == right;
    case OP_NE:
        return left != right;
    case OP_GE:
        return (int64_t)left >= (int64_t)right;
    case OP_GT:
        return (int64_t)left > (int64_t)right;
    case OP_LE:
        return (int64_t)left <= (int64_t)right;
    case OP_LT:
        return (int64_t)left < (int64_t)right;
    default:
        return fail(machine);
    }
}

static uint64_t constant(struct reader *code, unsigned operation)
{
    size_t size = (size_t)1 << (operation - OP_CONST1U) / 2;
    return operation & 1 ? (uint64_t)reader_signed(code, size) : reader_unsigned(code, size);
}

// The value of an operation that pushes one.
static uint64_t compute(struct machine *machine, unsigned operation)
{
    struct reader *code = &machine->code;
    if (operation >= OP_LIT0 && operation <= OP_LIT31)
        return operation - OP_LIT0;
    if (operation >= OP_BREG0 && operation <= OP_BREG31)
        return offset_register(machine, operation - OP_BREG0);
    if (operation >= OP_CONST1U && operation <= OP_CONST8S)
        return constant(code, operation);
    switch (operation) {
    case OP_CONSTU:
        return reader_uleb(code);
    case OP_CONSTS:
        return (uint64_t)reader_sleb(code);
    case OP_BREGX:
        return offset_register(machine, reader_uleb(code));
    case OP_DEREF:
        return load(machine, sizeof(uintptr_t));
    case OP_DEREF_SIZE:
        return load(machine, reader_unsigned(code, 1));
    case OP_DUP:
        return peek(machine, 0);
    case OP_OVER:
        return peek(machine, 1);
    case OP_PICK:
        return peek(machine, reader_unsigned(code, 1));
    case OP_ABS:
        return (int64_t)peek(machine, 0) < 0 ? -pop(machine) : pop(machine);
    case OP_NEG:
        return -pop(machine);
    case OP_NOT:
        return ~pop(machine);
    case OP_PLUS_UCONST:
        return pop(machine) + reader_uleb(code);
    default:
        return binary(machine, operation);
    }
}

static void jump(struct machine *machine, bool is_taken)
{
    struct reader *code = &machine->code;
    int64_t distance = reader_signed(code, 2);
    if (distance < machine->start - code->at || distance > code->end - code->at)
        fail(machine);
    else if (is_taken)
        code->at += distance;
}

// Moves the top value down, under the `depth` values that follow it.
static void sink(struct machine *machine, unsigned depth)
{
    if (machine->count <= depth) {
        fail(machine);
        return;
    }
    uint64_t *place = &machine->values[machine->count - 1];
    uint64_t top = *place;
    for (; depth > 0; depth--, place--)
        *place = place[-1];
    *place = top;
}

static void execute(struct machine *machine, unsigned operation)
{
    if (operation == OP_SKIP || operation == OP_BRA)
        jump(machine, operation == OP_SKIP || pop(machine));
    else if (operation == OP_SWAP || operation == OP_ROT)
        sink(machine, operation == OP_SWAP ? 1 : 2);
    else if (operation == OP_DROP)
        pop(machine);
    else if (operation != OP_NOP)
        push(machine, compute(machine, operation));
}

bool expression_evaluate(struct reader code, const struct registers *registers,
                         struct stack_view *view, const uintptr_t *first, uintptr_t *result)
{
    struct machine machine = {.code = code, .start = code.at, .registers = registers, .view = view};
    if (first)
        push(&machine, *first);
    for (unsigned done = 0; reader_has_more(&machine.code); done++) {
        if (done == MAX_OPERATIONS)
            return false;
        execute(&machine, *machine.code.at++);
    }
    *result = pop(&machine);
    return !machine.code.failed;
}
