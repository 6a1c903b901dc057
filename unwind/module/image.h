// A loaded ELF object, seen through its program headers.
#ifndef UNWIND_MODULE_IMAGE_H
#define UNWIND_MODULE_IMAGE_H

#include <dlfcn.h>
#include <link.h>

#include "unwind/unwind.h"

struct image {
    const Elf64_Phdr *segments; // none if the headers are not loaded
    size_t count;
    uintptr_t bias;
    const char *path; // where the file was when it was loaded
};

struct image image_of(const struct dl_find_object *object);

// The first segment of a type, or NULL.
const Elf64_Phdr *image_segment(const struct image *image, uint32_t type);

// How many bytes from `address` on lie in one readable segment.
size_t image_bytes_at(const struct image *image, uintptr_t address);

// A segment's bytes, or NULL unless all are readable.
const uint8_t *image_contents(const struct image *image, const Elf64_Phdr *segment);

// Fills in all of `module` but its index.
void image_describe(const struct image *image, const struct dl_find_object *object,
                    struct unwind_module *module);

#endif
