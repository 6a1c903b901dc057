#include "preload/notes.h"

#include "preload/recorder.h"
#include "preload/transport/messages.h"

static void send(enum message_kind kind, const void *head, size_t head_size, const char *text)
{
    if (recorder_active())
        message_send(kind, head, head_size, text);
}

void note_setting(const char *text)
{
    send(MESSAGE_SETTING, NULL, 0, text);
}

void note_warning(const char *text)
{
    send(MESSAGE_WARNING, NULL, 0, text);
}

void note_incomplete(const char *reason)
{
    send(MESSAGE_INCOMPLETE, NULL, 0, reason);
}

void note_code(uintptr_t start, size_t size, const char *name)
{
    struct message_code code = {{start, start + size}};
    send(MESSAGE_CODE, &code, sizeof code, name);
}

void note_temporary_perf_map(void)
{
    send(MESSAGE_TEMPORARY_PERF_MAP, NULL, 0, NULL);
}
