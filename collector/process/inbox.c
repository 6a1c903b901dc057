#include "collector/process/inbox.h"

#include <stdlib.h>
#include <string.h>

struct announced_exec announced_exec_parse(pid_t pid, const char *text, size_t size)
{
    size_t path_size = strnlen(text, size);
    struct announced_exec exec = {.pid = pid, .path = xformat("%.*s", (int)path_size, text)};
    for (size_t i = path_size + 1; i < size; i++)
        VECTOR_PUSH(&exec.command, text[i]);
    return exec;
}

void announced_exec_free(struct announced_exec *exec)
{
    free(exec->path);
    free(exec->command.items);
    *exec = (struct announced_exec){0};
}

void inbox_free(struct inbox *inbox)
{
    for (size_t i = 0; i < inbox->partial_messages.count; i++)
        free(inbox->partial_messages.items[i].bytes.items);
    free(inbox->partial_messages.items);
    free(inbox->shot_requests.items);
    for (size_t i = 0; i < inbox->child_execs.count; i++)
        announced_exec_free(&inbox->child_execs.items[i]);
    free(inbox->child_execs.items);
    announced_exec_free(&inbox->own_exec);
    free(inbox->crash_frames.items);
    free(inbox->lessons.items);
}
