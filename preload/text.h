// Building a string in a fixed buffer, without stdio. What does not fit is left off.
#ifndef PRELOAD_TEXT_H
#define PRELOAD_TEXT_H

#include <stddef.h>
#include <string.h>

// `bytes` always ends in a zero byte, after `length` others.
struct text {
    char *bytes;
    size_t capacity, length;
};

static inline struct text text_in(char *buffer, size_t capacity)
{
    buffer[0] = '\0';
    return (struct text){buffer, capacity, 0};
}

static inline void text_add_bytes(struct text *text, const char *bytes, size_t size)
{
    size_t room = text->capacity - 1 - text->length;
    size = size < room ? size : room;
    memcpy(text->bytes + text->length, bytes, size);
    text->length += size;
    text->bytes[text->length] = '\0';
}

static inline void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

#endif
