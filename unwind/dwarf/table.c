#include "unwind/dwarf/table.h"

struct record {
    struct reader body; // what follows the id
    bool is_common;
    uint64_t common_offset;
};

static bool read_record(const struct frame_table *table, uint64_t offset, struct record *record)
{
    if (offset >= table->size)
        return false;
    struct reader reader = {table->start + offset, table->start + table->size, false};
    uint64_t length = reader_unsigned(&reader, 4);
    bool is_wide = length == UINT32_MAX;
    if (is_wide)
        length = reader_unsigned(&reader, 8);
    uint64_t id_offset = (uint64_t)(reader.at - table->start);
    record->body = reader_take(&reader, length);
    if (table->is_debug_frame) {
        record->common_offset = reader_unsigned(&record->body, is_wide ? 8 : 4);
        record->is_common = record->common_offset == (is_wide ? UINT64_MAX : UINT32_MAX);
    } else {
        uint64_t distance = reader_unsigned(&record->body, 4);
        record->common_offset = id_offset - distance;
        record->is_common = distance == 0;
    }
    return !record->body.failed;
}

static bool read_augmentation(const uint8_t *letters, struct reader data, struct frame_entry *entry)
{
    for (; *letters; letters++) {
        if (*letters == 'R')
            entry->encoding = (uint8_t)reader_unsigned(&data, 1);
        else if (*letters == 'S')
            entry->is_signal_frame = true;
        else if (*letters == 'L')
            reader_take(&data, 1);
        else if (*letters == 'P')
            reader_pointer(&data, reader_unsigned(&data, 1) & POINTER_FORMAT);
        else
            break; // the data's length lets the rest be skipped
    }
    return !data.failed;
}

static bool read_common(struct reader body, struct frame_entry *entry)
{
    uint64_t version = reader_unsigned(&body, 1);
    const uint8_t *letters = body.at;
    while (reader_unsigned(&body, 1))
        continue;
    if (body.failed || (version != 1 && version != 3 && version != 4))
        return false;
    if (version == 4 && reader_unsigned(&body, 2) != sizeof(uintptr_t)) // and no segment selector
        return false;
    entry->code_factor = reader_uleb(&body);
    entry->data_factor = reader_sleb(&body);
    entry->return_column = version == 1 ? reader_unsigned(&body, 1) : reader_uleb(&body);
    entry->has_augmentation = *letters == 'z';
    struct reader data = reader_take(&body, entry->has_augmentation ? reader_uleb(&body) : 0);
    entry->common_program = body;
    if (*letters && !entry->has_augmentation && *letters != 'S')
        return false;
    return read_augmentation(letters + entry->has_augmentation, data, entry);
}

bool frame_table_entry(const struct frame_table *table, size_t offset, struct frame_entry *entry)
{
    struct record own;
    struct record common;
    *entry = (struct frame_entry){.bias = table->bias};
    if (!read_record(table, offset, &own) || own.is_common ||
        !read_record(table, own.common_offset, &common) || !common.is_common ||
        !read_common(common.body, entry))
        return false;
    uintptr_t start = reader_pointer(&own.body, entry->encoding);
    entry->start = start + entry->bias;
    entry->size = reader_pointer(&own.body, entry->encoding & POINTER_FORMAT);
    if (entry->has_augmentation)
        reader_take(&own.body, reader_uleb(&own.body));
    entry->program = own.body;
    return start && !own.body.failed; // linkers leave a discarded function's entry at zero
}

size_t frame_table_next(const struct frame_table *table, size_t offset)
{
    struct record record;
    if (!read_record(table, offset, &record))
        return table->size;
    return (size_t)(record.body.end - table->start);
}
