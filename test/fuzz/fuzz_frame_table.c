// Takes its input as an .eh_frame, a .debug_frame, an .eh_frame_hdr and a single entry's program.
#include <stdlib.h>

#include "unwind/dwarf/index.h"
#include "unwind/dwarf/step.h"

enum {
    MAX_ITEMS = 32,
    STACK_WORDS = 32,
    SP_COLUMN = 7
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void step_through(const struct frame_entry *entry, uintptr_t address)
{
    static uintptr_t stack[STACK_WORDS];
    struct registers registers = {0};
    for (unsigned number = 0; number < ROW_COLUMNS; number++)
        registers_set(&registers, number, (uintptr_t)&stack[number]);
    struct frame_row row;
    struct stack_view view = {0};
    if (frame_row_at(entry, address, &row))
        frame_step(entry, &row, SP_COLUMN, &view, &registers);
}

static void search(const struct frame_index *index)
{
    for (size_t i = 0; i < index->count && i < MAX_ITEMS; i++) {
        uintptr_t address = index->code_base + (uintptr_t)index->items[i].code;
        struct frame_entry entry;
        if (!frame_index_find(index, address, &entry))
            continue;
        if (address - entry.start >= entry.size)
            abort();
        step_through(&entry, entry.start + entry.size - 1);
    }
}

static void index_and_search(struct frame_table table)
{
    struct frame_index_item items[MAX_ITEMS];
    struct frame_index index = frame_index_build(&table, 0, items, MAX_ITEMS);
    if (index.count > frame_index_capacity(&table))
        abort();
    for (size_t i = 1; i < index.count; i++)
        if (items[i - 1].code > items[i].code)
            abort();
    search(&index);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct frame_table table = {data, size, false, 0};
    index_and_search(table);
    index_and_search((struct frame_table){data, size, true, 0});

    struct frame_index listed;
    frame_index_from_header(&listed, data, size);
    listed.table = table;
    search(&listed);

    struct frame_entry entry = {.common_program = {data, data + size / 4, false},
                                .program = {data + size / 4, data + size, false},
                                .code_factor = 1,
                                .data_factor = -8};
    step_through(&entry, UINT16_MAX);
    return 0;
}
