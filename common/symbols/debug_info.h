// Inlined frames, files and lines from one module's DWARF.
#ifndef COMMON_SYMBOLS_DEBUG_INFO_H
#define COMMON_SYMBOLS_DEBUG_INFO_H

#include "common/symbols/elf_file.h"
#include "common/symbols/symbols.h"

#include <elfutils/libdw.h>

struct debug_info;

// Takes over both files; `shared` is dwz's, or NULL. Returns NULL if the DWARF describes no code.
struct debug_info *debug_info_open(struct elf_file *file, struct elf_file *shared);
void debug_info_close(struct debug_info *info);

// As symbol_file_code. If there are more names than room, the last is still the real function.
size_t debug_info_code(struct debug_info *info, uint64_t address, struct symbol_name *names,
                       size_t capacity);

// False once a file that is mapped has been overwritten. Nothing more may be read then.
bool debug_info_intact(const struct debug_info *info);

// Whether reading all of it is soon done, and touches no file.
bool debug_info_is_small(const struct debug_info *info);

// For those who read entries themselves. The shared file's is NULL if there is none.
Dwarf *debug_info_dwarf(struct debug_info *info, bool shared);

// The innermost function or inlined call at an address, and the scope around a scope.
bool debug_info_scope(struct debug_info *info, uint64_t address, Dwarf_Die *scope);
bool debug_info_parent(struct debug_info *info, Dwarf_Die *scope, Dwarf_Die *parent);

// The qualified name of a function or class, or NULL.
const char *debug_info_name(struct debug_info *info, Dwarf_Die *scope);

#endif
