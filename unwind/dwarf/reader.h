// Reads DWARF's numbers from a range of bytes. A read past the end yields zero and fails the reader
// for good, so callers check once, after a group of reads.
#ifndef UNWIND_DWARF_READER_H
#define UNWIND_DWARF_READER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct reader {
    const uint8_t *at, *end;
    bool failed;
};

// DW_EH_PE_*: a format in the low four bits, and above them what the value is relative to.
enum pointer_encoding {
    POINTER_NATIVE = 0x00,
    POINTER_ULEB = 0x01,
    POINTER_U16 = 0x02,
    POINTER_U32 = 0x03,
    POINTER_U64 = 0x04,
    POINTER_SLEB = 0x09,
    POINTER_S16 = 0x0a,
    POINTER_S32 = 0x0b,
    POINTER_S64 = 0x0c,
    POINTER_FORMAT = 0x0f,
    POINTER_FROM_HERE = 0x10,
    POINTER_FROM_HEADER = 0x30,
};

static inline bool reader_has_more(const struct reader *reader)
{
    return reader->at < reader->end;
}

void reader_fail(struct reader *reader);

// Splits off the next `size` bytes.
struct reader reader_take(struct reader *reader, uint64_t size);

// `size` is 1, 2, 4 or 8.
uint64_t reader_unsigned(struct reader *reader, size_t size);
int64_t reader_signed(struct reader *reader, size_t size);

uint64_t reader_uleb(struct reader *reader);
int64_t reader_sleb(struct reader *reader);

// Knows absolute values and POINTER_FROM_HERE, which are all that linkers write.
uintptr_t reader_pointer(struct reader *reader, unsigned encoding);

#endif
