// What a process's messages have brought, for the server to act on. All zeros is an empty one.
#ifndef COLLECTOR_PROCESS_INBOX_H
#define COLLECTOR_PROCESS_INBOX_H

#include "common/memory.h"
#include "common/protocol/lessons.h"
#include "common/protocol/message.h"

#include <stdbool.h>
#include <sys/types.h>

// The arguments of a program, each followed by a zero byte.
typedef VECTOR(char) command_line;

struct partial_message {
    uint64_t id;
    VECTOR(char) bytes;
};

// An exec that a process has said it is about to make, or a child that it has started.
struct announced_exec {
    pid_t pid;
    bool failed;
    char *path;
    command_line command;
};

struct inbox {
    VECTOR(struct partial_message) partial_messages;
    VECTOR(struct message_shot) shot_requests;
    VECTOR(struct announced_exec) child_execs;
    struct announced_exec own_exec; // its pid is zero if there is none
    VECTOR(uint32_t) crash_frames;
    VECTOR(struct lesson) lessons; // for its parent
};

void inbox_free(struct inbox *inbox);

// `text` has `size` bytes: the path, a zero and the command. The result owns copies of them.
struct announced_exec announced_exec_parse(pid_t pid, const char *text, size_t size);
void announced_exec_free(struct announced_exec *exec);

#endif
