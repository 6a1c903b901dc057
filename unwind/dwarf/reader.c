#include "unwind/dwarf/reader.h"

void reader_fail(struct reader *reader)
{
    reader->at = reader->end;
    reader->failed = true;
}

struct reader reader_take(struct reader *reader, uint64_t size)
{
    if (reader->failed || size > (size_t)(reader->end - reader->at)) {
        reader_fail(reader);
        return *reader;
    }
    reader->at += size;
    return (struct reader){reader->at - size, reader->at, false};
}

uint64_t reader_unsigned(struct reader *reader, size_t size)
{
    struct reader bytes = reader_take(reader, size);
    uint64_t value = 0;
    while (reader_has_more(&bytes))
        value = value << 8 | *--bytes.end;
    return value;
}

static int64_t extend_sign(uint64_t value, unsigned bits)
{
    uint64_t sign = bits < 64 ? (uint64_t)1 << (bits - 1) : 0;
    return (int64_t)((value ^ sign) - sign);
}

int64_t reader_signed(struct reader *reader, size_t size)
{
    return extend_sign(reader_unsigned(reader, size), (unsigned)size * 8);
}

static uint64_t read_leb(struct reader *reader, unsigned *bits)
{
    uint64_t value = 0;
    uint64_t byte = 0x80;
    for (*bits = 0; byte & 0x80; *bits += 7) {
        if (*bits >= 64) {
            reader_fail(reader);
            return 0;
        }
        byte = reader_unsigned(reader, 1);
        value |= (byte & 0x7f) << *bits;
    }
    return value;
}

uint64_t reader_uleb(struct reader *reader)
{
    unsigned bits;
    return read_leb(reader, &bits);
}

int64_t reader_sleb(struct reader *reader)
{
    unsigned bits;
    uint64_t value = read_leb(reader, &bits);
    return extend_sign(value, bits);
}

static uint64_t read_format(struct reader *reader, unsigned format)
{
    switch (format) {
    case POINTER_ULEB:
        return reader_uleb(reader);
    case POINTER_SLEB:
        return (uint64_t)reader_sleb(reader);
    case POINTER_U16:
        return reader_unsigned(reader, 2);
    case POINTER_S16:
        return (uint64_t)reader_signed(reader, 2);
    case POINTER_U32:
        return reader_unsigned(reader, 4);
    case POINTER_S32:
        return (uint64_t)reader_signed(reader, 4);
    case POINTER_NATIVE:
    case POINTER_U64:
    case POINTER_S64:
        return reader_unsigned(reader, 8);
    default:
        reader_fail(reader);
        return 0;
    }
}

uintptr_t reader_pointer(struct reader *reader, unsigned encoding)
{
    uintptr_t here = (uintptr_t)reader->at;
    uint64_t value = read_format(reader, encoding & POINTER_FORMAT);
    unsigned origin = encoding & ~(unsigned)POINTER_FORMAT;
    if (origin == POINTER_FROM_HERE)
        return here + value;
    if (origin)
        reader_fail(reader);
    return value;
}
