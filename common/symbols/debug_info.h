// Inlined frames, files and lines from one module's DWARF.
#ifndef COMMON_SYMBOLS_DEBUG_INFO_H
#define COMMON_SYMBOLS_DEBUG_INFO_H

#include "common/symbols/elf_file.h"
#include "common/symbols/symbols.h"

struct debug_info;

// Takes over both files; `shared` is dwz's, or NULL. Returns NULL if the DWARF describes no code.
struct debug_info *debug_info_open(struct elf_file *file, struct elf_file *shared);
void debug_info_close(struct debug_info *info);

// As symbol_file_code. If there are more names than room, the last is still the real function.
size_t debug_info_code(struct debug_info *info, uint64_t address, struct symbol_name *names,
                       size_t capacity);

#endif
