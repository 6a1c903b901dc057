// The modules that frames lie in. One file is one module, in any process and at any address.
#ifndef COLLECTOR_NAMES_MODULES_H
#define COLLECTOR_NAMES_MODULES_H

#include "collector/remote/remote.h"
#include "common/protocol/message.h"
#include "common/symbols/symbols.h"

// Returns the id of a module that the process has announced, opening its file if it is new.
uint32_t modules_add(const struct message_module *head, const char *name, struct remote *remote);

// For a module that no process has announced. The file may be NULL.
uint32_t modules_add_file(struct symbol_file *file, const char *path, const uint8_t *build_id,
                          size_t build_id_size);

// The library that was loaded from `path` is being closed, and may then be overwritten in place.
void modules_keep_copy(const char *path);

// The id of libmi.so, whose frames are named by their entry points and never from the file.
uint32_t modules_library(void);

// NULL if neither the module's file nor a debug file was found. This may ask a server, so it is for
// any thread that does not have the run's lock.
struct symbol_file *modules_file(uint32_t id);

// A frame at this address may have to be named later.
void modules_expect_frame(uint32_t id, uint64_t address);

// Whether it is a library that came with the system.
bool modules_is_standard(uint32_t id);

// Writes the module's row, once.
void modules_store(uint32_t id);

#endif
