// What code one process has where: its modules, and the names of what it has generated.
// All zeros is a process of which nothing is known.
#ifndef COLLECTOR_NAMES_CODE_H
#define COLLECTOR_NAMES_CODE_H

#include "collector/heap/ranges.h"
#include "collector/remote/remote.h"
#include "common/map.h"
#include "common/protocol/message.h"

struct unnamed_frame {
    uint64_t address;
    uint32_t frame;
};

struct code {
    struct ranges modules; // the value is a module's id
    struct map biases;     // by module, with the lowest bit set
    struct generated_names *names;
    struct map generated_frames; // by address
    VECTOR(struct unnamed_frame) unnamed;
    bool owns_perf_map;
};

void code_add_module(struct code *code, const struct message_module *head, const char *name,
                     struct remote *remote);
void code_add_name(struct code *code, struct span span, const char *name);

// The frame at an address; zero in libmi.so, whose own frames are not shown.
uint32_t code_frame(struct code *code, uint64_t address, bool generated);

// Names the generated frames that can now be named, from the process's perf map too.
void code_resolve(struct code *code, const struct remote *remote);

// A fork's child starts with its parent's code.
void code_inherit(struct code *child, struct code *parent);

void code_store_loads(const struct code *code, uint32_t process_id);

// Deletes the perf map, if it is there only because we asked for it.
void code_remove_perf_map(const struct code *code, const struct remote *remote);

void code_free(struct code *code);

#endif
