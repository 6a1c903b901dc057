#include "tools/report/suppress/lines.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

// Returns NULL if it is not UTF-16 after all.
static char *from_utf16(struct object_store *store, const char *text, size_t *size)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return NULL;
    size_t room = *size * 2;
    char *converted = object_store_new(store, room + 1);
    char *from = (char *)text;
    char *to = converted;
    bool valid = iconv(converter, &from, size, &to, &room) != (size_t)-1;
    iconv_close(converter);
    *size = to - converted;
    return valid ? converted : NULL;
}

bool line_reader_start(struct line_reader *reader, struct object_store *store, const char *text,
                       size_t size)
{
    bool wide = size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0);
    reader->rest = wide ? from_utf16(store, text, &size) : object_store_text(store, text, size);
    reader->number = 0;
    if (reader->rest && strlen(reader->rest) == size)
        return true;
    reader->number = 1;
    for (const char *at = reader->rest; at && *at; at++)
        reader->number += *at == '\n';
    return false;
}

// Byte-order marks count as blanks: files that were joined have them in the middle.
static const char *const blanks[] = {" ", "\t", "\f", "\v", "\x1a", "\xc2\xa0", "\xef\xbb\xbf"};

static size_t blank_at_edge(const char *text, size_t length, bool at_end)
{
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        size_t size = strlen(blanks[i]);
        if (size <= length && memcmp(at_end ? text + length - size : text, blanks[i], size) == 0)
            return size;
    }
    return 0;
}

char *line_reader_next(struct line_reader *reader)
{
    while (*reader->rest) {
        char *line = reader->rest;
        size_t length = strcspn(line, "\r\n");
        char *end = line + length;
        reader->rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        reader->number++;
        for (size_t size; (size = blank_at_edge(line, length, false)); length -= size)
            line += size;
        for (size_t size; (size = blank_at_edge(line, length, true));)
            length -= size;
        line[length] = '\0';
        if (length && *line != '#')
            return line;
    }
    return NULL;
}
