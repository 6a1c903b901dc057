// A file's DWARF, opened from an ELF image in memory that holds only the sections that names
// and types need.
//
// Given the file itself, libdw would inflate every section with zlib, which takes three times as
// long for libc, and would follow a dwz link without checking the build id.
#ifndef COMMON_SYMBOLS_DWARF_IMAGE_H
#define COMMON_SYMBOLS_DWARF_IMAGE_H

#include "common/symbols/elf_file.h"

#include <elfutils/libdw.h>

// All zeros is a closed image.
struct dwarf_image {
    Dwarf *dwarf;
    Elf *elf;
    char *memory;
    size_t size;
    struct elf_file *mapped; // kept only if sections were too large to copy
};

// Takes over the file, whether or not it succeeds.
bool dwarf_image_open(struct dwarf_image *image, struct elf_file *file);
void dwarf_image_close(struct dwarf_image *image);

// Whether it is at most 32 MiB, and so all in memory.
bool dwarf_image_is_small(const struct dwarf_image *image);

// False once a mapped file has been overwritten; the image must then not be read.
bool dwarf_image_intact(const struct dwarf_image *image);

#endif
