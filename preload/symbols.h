// Finding definitions in the loaded objects, in the order they were loaded.
//
// Unlike dlsym this does not allocate, touch dlerror's message or need libc's constructors to have
// run, and it sees objects opened with RTLD_LOCAL. It takes the lock of dl_iterate_phdr, so it is
// not for signal handlers.
#ifndef PRELOAD_SYMBOLS_H
#define PRELOAD_SYMBOLS_H

#include "preload/object.h"

// The first definition in any object, or in any that comes after libmi.so; or NULL.
void *symbol_first(const char *name);
void *symbol_next(const char *name);

// The default version of a definition in one object, or NULL.
void *symbol_in(const struct object *object, const char *name);

// Calls `visit` with each version of a definition in the object's dynamic symbol table.
void symbol_each_entry(const struct object *object, const char *name,
                       void (*visit)(const struct object *, ElfW(Sym) *, void *), void *data);

#endif
