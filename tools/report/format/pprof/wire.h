// The little of Protocol Buffers' wire format that a profile needs.
#ifndef TOOLS_REPORT_FORMAT_PPROF_WIRE_H
#define TOOLS_REPORT_FORMAT_PPROF_WIRE_H

#include <stdint.h>
#include <stdio.h>

#include "common/memory.h"

// All zeros is an empty message.
typedef VECTOR(uint8_t) wire_message;

// An item of a packed list, which is itself added with wire_nest.
void wire_varint(wire_message *message, uint64_t value);

void wire_number(wire_message *message, unsigned field, uint64_t value);
void wire_bytes(wire_message *message, unsigned field, const void *bytes, size_t size);

// These two free the message that they take.
void wire_nest(wire_message *message, unsigned field, wire_message inner);
void wire_write_gzipped(wire_message message, FILE *out);

#endif
