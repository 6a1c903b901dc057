// Finds the entry for an address in a frame table, through a sorted list in .eh_frame_hdr's format.
#ifndef UNWIND_DWARF_INDEX_H
#define UNWIND_DWARF_INDEX_H

#include "unwind/dwarf/table.h"

struct __attribute__((packed)) frame_index_item {
    int32_t code, entry; // offsets from the index's two bases
};

struct frame_index {
    struct frame_table table;
    const struct frame_index_item *items;
    size_t count;
    uintptr_t code_base, entry_base;
};

// Reads an .eh_frame_hdr. Returns the address of its .eh_frame, from which the caller sets `table`,
// or 0. The count stays zero if the header has no list that can be used.
uintptr_t frame_index_from_header(struct frame_index *index, const uint8_t *header, size_t size);

// For a table without a header: how many items it needs at most, and the list itself. Entries more
// than 2 GiB from `code_base` are left out.
size_t frame_index_capacity(const struct frame_table *table);
struct frame_index frame_index_build(const struct frame_table *table, uintptr_t code_base,
                                     struct frame_index_item *items, size_t capacity);

bool frame_index_find(const struct frame_index *index, uintptr_t address,
                      struct frame_entry *entry);

#endif
