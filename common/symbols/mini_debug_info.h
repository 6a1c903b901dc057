// MiniDebugInfo: an xz-compressed ELF file in .gnu_debugdata, with the symbols that .dynsym lacks.
#ifndef COMMON_SYMBOLS_MINI_DEBUG_INFO_H
#define COMMON_SYMBOLS_MINI_DEBUG_INFO_H

#include "common/symbols/elf_file.h"

// The embedded file, or NULL.
struct elf_file *mini_debug_info_open(const struct elf_file *file);

#endif
