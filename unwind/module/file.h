// The file behind a loaded object, for the sections that cannot be found in memory.
#ifndef UNWIND_MODULE_FILE_H
#define UNWIND_MODULE_FILE_H

#include "unwind/module/image.h"
#include "unwind/system.h"

// The header of a section whose bytes lie, uncompressed, in the mapped file; or NULL.
const Elf64_Shdr *file_section(struct mapping file, const char *name);

// Whether `file` is what was loaded, and not something that has since taken its path.
bool file_matches(struct mapping file, const struct image *image, bool has_build_id);

#endif
