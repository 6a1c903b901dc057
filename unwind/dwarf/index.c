#include "unwind/dwarf/index.h"

enum {
    HEADER_VERSION = 1
};

uintptr_t frame_index_from_header(struct frame_index *index, const uint8_t *header, size_t size)
{
    struct reader reader = {header, header + size, false};
    uint64_t version = reader_unsigned(&reader, 1);
    unsigned table_encoding = (unsigned)reader_unsigned(&reader, 1);
    unsigned count_encoding = (unsigned)reader_unsigned(&reader, 1);
    unsigned item_encoding = (unsigned)reader_unsigned(&reader, 1);
    uintptr_t table = reader_pointer(&reader, table_encoding);
    *index = (struct frame_index){.code_base = (uintptr_t)header, .entry_base = (uintptr_t)header};
    if (reader.failed || version != HEADER_VERSION)
        return 0;
    size_t count = reader_pointer(&reader, count_encoding);
    if (item_encoding == (POINTER_FROM_HEADER | POINTER_S32) &&
        count <= (size_t)(reader.end - reader.at) / sizeof *index->items) {
        index->items = (const struct frame_index_item *)reader.at;
        index->count = count;
    }
    return table;
}

size_t frame_index_capacity(const struct frame_table *table)
{
    size_t count = 0;
    for (size_t offset = 0; offset < table->size; offset = frame_table_next(table, offset))
        count++;
    return count;
}

static void sift_down(struct frame_index_item *items, size_t parent, size_t count)
{
    struct frame_index_item item = items[parent];
    for (size_t child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
        if (child + 1 < count && items[child + 1].code > items[child].code)
            child++;
        if (items[child].code <= item.code)
            break;
        items[parent] = items[child];
        parent = child;
    }
    items[parent] = item;
}

// qsort may allocate.
static void heap_sort(struct frame_index_item *items, size_t count)
{
    for (size_t parent = count / 2; parent-- > 0;)
        sift_down(items, parent, count);
    while (count-- > 1) {
        struct frame_index_item largest = items[0];
        items[0] = items[count];
        items[count] = largest;
        sift_down(items, 0, count);
    }
}

struct frame_index frame_index_build(const struct frame_table *table, uintptr_t code_base,
                                     struct frame_index_item *items, size_t capacity)
{
    size_t count = 0;
    for (size_t offset = 0; offset < table->size && offset <= INT32_MAX && count < capacity;
         offset = frame_table_next(table, offset)) {
        struct frame_entry entry;
        if (frame_table_entry(table, offset, &entry) && entry.size &&
            entry.start - code_base <= INT32_MAX)
            items[count++] =
                (struct frame_index_item){(int32_t)(entry.start - code_base), (int32_t)offset};
    }
    heap_sort(items, count);
    return (struct frame_index){*table, items, count, code_base, (uintptr_t)table->start};
}

bool frame_index_find(const struct frame_index *index, uintptr_t address, struct frame_entry *entry)
{
    intptr_t code = (intptr_t)(address - index->code_base);
    size_t low = 0;
    size_t high = index->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (index->items[middle].code <= code)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return false;
    uintptr_t found = index->entry_base + (uintptr_t)(intptr_t)index->items[low - 1].entry;
    return frame_table_entry(&index->table, found - (uintptr_t)index->table.start, entry) &&
           address - entry->start < entry->size;
}
