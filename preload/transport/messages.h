// Sending messages, in pieces and with no buffer. The rules are those of lanes.h.
#ifndef PRELOAD_TRANSPORT_MESSAGES_H
#define PRELOAD_TRANSPORT_MESSAGES_H

#include "common/protocol/message.h"

#include <stddef.h>

struct message {
    uint64_t id, size;
    uint64_t piece[2];
};

struct message message_begin(void);

// What goes past MESSAGE_MAX_SIZE is left off.
void message_add(struct message *message, const void *bytes, size_t size);

// Adds `path`, after the working folder if it is relative. There is no zero byte at the end.
void message_add_path(struct message *message, const char *path);

void message_end(struct message *message, enum message_kind kind);

// A whole message. `text` may be NULL.
void message_send(enum message_kind kind, const void *head, size_t head_size, const char *text);

#endif
