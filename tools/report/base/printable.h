// Text from the recorded program may hold any bytes. These functions keep it mere text.
#ifndef TOOLS_REPORT_BASE_PRINTABLE_H
#define TOOLS_REPORT_BASE_PRINTABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The length of the UTF-8 character at `text`, or 0 if the bytes there are not one.
size_t utf8_decode(const char *text, uint32_t *code);

// False for controls, line separators, marks that reorder text, and what XML forbids.
bool code_is_printable(uint32_t code);

// A copy, for the caller to free, in which each byte of anything unprintable reads \xNN.
char *printable(const char *text);

// The columns that printable(text) takes, at one per character.
int printable_width(const char *text);

#endif
