// The entries of an .eh_frame or .debug_frame section. The bytes may be anything: nothing outside
// the table is read.
#ifndef UNWIND_DWARF_TABLE_H
#define UNWIND_DWARF_TABLE_H

#include "unwind/dwarf/reader.h"

struct frame_table {
    const uint8_t *start;
    size_t size;
    bool is_debug_frame;
    uintptr_t bias; // added to the addresses in a .debug_frame, which nobody relocates
};

// One function's description (FDE), joined with its common part (CIE).
struct frame_entry {
    uintptr_t start, size; // of the code
    struct reader common_program, program;
    uint64_t code_factor;
    int64_t data_factor;
    uint64_t return_column;
    uintptr_t bias;
    uint8_t encoding;
    bool has_augmentation;
    bool is_signal_frame;
};

// Fails if there is no sound description at `offset`.
bool frame_table_entry(const struct frame_table *table, size_t offset, struct frame_entry *entry);

// The offset of the record after the one at `offset`, or the table's size after the last.
size_t frame_table_next(const struct frame_table *table, size_t offset);

#endif
