#include "tools/report/format/pprof/wire.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "tools/report/base/message.h"

enum {
    WIRE_VARINT = 0,
    WIRE_SIZED = 2,
    GZIP_WINDOW_BITS = MAX_WBITS + 16,
    ZLIB_MEMORY_LEVEL = 8,
    PIECE = 1 << 16,
};

void wire_varint(wire_message *message, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        VECTOR_PUSH(message, (uint8_t)(value | 0x80));
    VECTOR_PUSH(message, (uint8_t)value);
}

void wire_number(wire_message *message, unsigned field, uint64_t value)
{
    wire_varint(message, field << 3 | WIRE_VARINT);
    wire_varint(message, value);
}

void wire_bytes(wire_message *message, unsigned field, const void *bytes, size_t size)
{
    wire_varint(message, field << 3 | WIRE_SIZED);
    wire_varint(message, size);
    VECTOR_RESERVE(message, message->count + size);
    if (size)
        memcpy(message->items + message->count, bytes, size);
    message->count += size;
}

void wire_nest(wire_message *message, unsigned field, wire_message inner)
{
    wire_bytes(message, field, inner.items, inner.count);
    free(inner.items);
}

void wire_write_gzipped(wire_message message, FILE *out)
{
    z_stream stream = {.next_in = message.items};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS, ZLIB_MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        report_fail(REPORT_UNREADABLE, "out of memory");
    uint8_t piece[PIECE];
    for (int result = Z_OK; result == Z_OK;) {
        size_t left = message.items + message.count - stream.next_in;
        stream.avail_in = left < PIECE ? left : PIECE;
        stream.next_out = piece;
        stream.avail_out = sizeof piece;
        result = deflate(&stream, left <= PIECE ? Z_FINISH : Z_NO_FLUSH);
        fwrite(piece, 1, sizeof piece - stream.avail_out, out);
    }
    deflateEnd(&stream);
    free(message.items);
}
