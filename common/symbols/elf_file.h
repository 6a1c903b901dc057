// An open ELF file of this machine's class and byte order. It is read rather than mapped, so that
// truncating it cannot raise SIGBUS.
#ifndef COMMON_SYMBOLS_ELF_FILE_H
#define COMMON_SYMBOLS_ELF_FILE_H

#include <gelf.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

enum {
    BUILD_ID_MAX = 64
};

struct build_id {
    size_t size; // 0 for none
    uint8_t bytes[BUILD_ID_MAX];
};

struct elf_file {
    int descriptor;
    Elf *elf;
    char *path;
    struct stat status; // as it was when opened
    struct build_id build_id;
};

struct build_id build_id_from(const void *bytes, size_t size);
bool build_id_equal(const struct build_id *a, const struct build_id *b);

// Both return NULL for anything but a regular ELF file. The descriptor is taken over either way.
struct elf_file *elf_file_open(const char *path);
struct elf_file *elf_file_adopt(int descriptor, const char *path);
void elf_file_close(struct elf_file *file);

// False once the file has been written to, as by `cp new.so loaded.so`.
bool elf_file_unchanged(const struct elf_file *file);

// Find a section whose contents lie within the file.
bool elf_file_section(const struct elf_file *file, const char *name, GElf_Shdr *section);
bool elf_file_section_of_type(const struct elf_file *file, unsigned type, GElf_Shdr *section);
bool elf_file_section_at(const struct elf_file *file, size_t index, GElf_Shdr *section);

// Finds ".debug_SUFFIX", or else the older ".zdebug_SUFFIX".
bool elf_file_debug_section(const struct elf_file *file, const char *suffix, GElf_Shdr *section);
bool elf_file_has_dwarf(const struct elf_file *file);

bool elf_file_read(const struct elf_file *file, uint64_t offset, void *buffer, size_t size);

// A section's bytes and a zero byte after them, for the caller to free; or NULL.
void *elf_file_contents(const struct elf_file *file, const GElf_Shdr *section);

// The addresses that the loadable segments span, from the start of the first one's page.
void elf_file_extent(const struct elf_file *file, uint64_t *start, uint64_t *end);

// The lowest address of any executable section.
uint64_t elf_file_code_start(const struct elf_file *file);

#endif
