#include "tools/report/base/printable.h"

#include <stdio.h>
#include <string.h>

#include "common/memory.h"

enum {
    ESCAPE_LENGTH = sizeof "\\xNN" - 1
};

size_t utf8_decode(const char *text, uint32_t *code)
{
    static const uint32_t lowest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xc0 || *code >= 0xf8)
        return 0;
    size_t length = 2 + (*code >= 0xe0) + (*code >= 0xf0);
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < lowest[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

bool code_is_printable(uint32_t code)
{
    if (code < 0xa0)
        return code >= ' ' && code < 0x7f;
    return !(code >= 0x2028 && code <= 0x202e) && !(code >= 0x2066 && code <= 0x2069) &&
           code != 0xfffe && code != 0xffff;
}

static size_t printable_length(const char *text)
{
    uint32_t code;
    size_t length = utf8_decode(text, &code);
    return length && code_is_printable(code) ? length : 0;
}

char *printable(const char *text)
{
    char *copy = xmalloc(strlen(text) * ESCAPE_LENGTH + 1);
    char *end = copy;
    while (*text) {
        size_t length = printable_length(text);
        if (!length)
            end += snprintf(end, ESCAPE_LENGTH + 1, "\\x%02x", (unsigned char)*text++);
        while (length--)
            *end++ = *text++;
    }
    *end = '\0';
    return copy;
}

int printable_width(const char *text)
{
    int width = 0;
    while (*text) {
        size_t length = printable_length(text);
        width += length ? 1 : ESCAPE_LENGTH;
        text += length ? length : 1;
    }
    return width;
}
