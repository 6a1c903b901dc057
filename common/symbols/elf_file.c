#include "common/symbols/elf_file.h"

#include "common/memory.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct build_id build_id_from(const void *bytes, size_t size)
{
    struct build_id id = {.size = size < BUILD_ID_MAX ? size : BUILD_ID_MAX};
    if (size)
        memcpy(id.bytes, bytes, id.size);
    return id;
}

bool build_id_equal(const struct build_id *a, const struct build_id *b)
{
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

static void start_libelf(void)
{
    elf_version(EV_CURRENT);
}

static bool is_native(Elf *elf)
{
    const char *identity = elf_kind(elf) == ELF_K_ELF ? elf_getident(elf, NULL) : NULL;
    int order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? ELFDATA2LSB : ELFDATA2MSB;
    return identity && identity[EI_CLASS] == ELFCLASS64 && identity[EI_DATA] == order;
}

struct elf_file *elf_file_adopt(int descriptor, const char *path)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (descriptor < 0)
        return NULL;
    pthread_once(&once, start_libelf);
    struct elf_file *file = xcalloc(1, sizeof *file);
    file->descriptor = descriptor;
    file->path = xstrdup(path);
    if (fstat(descriptor, &file->status) == 0 && S_ISREG(file->status.st_mode))
        file->elf = elf_begin(descriptor, ELF_C_READ, NULL);
    if (!is_native(file->elf)) {
        elf_file_close(file);
        return NULL;
    }
    const void *bytes;
    ssize_t size = dwelf_elf_gnu_build_id(file->elf, &bytes);
    if (size > 0)
        file->build_id = build_id_from(bytes, size);
    return file;
}

struct elf_file *elf_file_open(const char *path)
{
    return elf_file_adopt(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY), path);
}

void elf_file_close(struct elf_file *file)
{
    if (!file)
        return;
    elf_end(file->elf);
    close(file->descriptor);
    free(file->path);
    free(file);
}

bool elf_file_unchanged(const struct elf_file *file)
{
    struct stat now;
    return fstat(file->descriptor, &now) == 0 && now.st_size == file->status.st_size &&
           now.st_mtim.tv_sec == file->status.st_mtim.tv_sec &&
           now.st_mtim.tv_nsec == file->status.st_mtim.tv_nsec;
}

static bool has_contents(const struct elf_file *file, Elf_Scn *handle, GElf_Shdr *section)
{
    uint64_t size = file->status.st_size;
    return gelf_getshdr(handle, section) && section->sh_type != SHT_NOBITS && section->sh_size &&
           section->sh_offset <= size && section->sh_size <= size - section->sh_offset;
}

bool elf_file_section(const struct elf_file *file, const char *name, GElf_Shdr *section)
{
    size_t names;
    if (elf_getshdrstrndx(file->elf, &names) != 0)
        return false;
    for (Elf_Scn *handle = NULL; (handle = elf_nextscn(file->elf, handle));) {
        if (!has_contents(file, handle, section))
            continue;
        const char *found = elf_strptr(file->elf, names, section->sh_name);
        if (found && strcmp(found, name) == 0)
            return true;
    }
    return false;
}

bool elf_file_section_of_type(const struct elf_file *file, unsigned type, GElf_Shdr *section)
{
    for (Elf_Scn *handle = NULL; (handle = elf_nextscn(file->elf, handle));)
        if (has_contents(file, handle, section) && section->sh_type == type)
            return true;
    return false;
}

bool elf_file_section_at(const struct elf_file *file, size_t index, GElf_Shdr *section)
{
    return has_contents(file, elf_getscn(file->elf, index), section);
}

bool elf_file_debug_section(const struct elf_file *file, const char *suffix, GElf_Shdr *section)
{
    char name[64], old_name[64];
    snprintf(name, sizeof name, ".debug_%s", suffix);
    snprintf(old_name, sizeof old_name, ".zdebug_%s", suffix);
    return elf_file_section(file, name, section) || elf_file_section(file, old_name, section);
}

bool elf_file_has_dwarf(const struct elf_file *file)
{
    GElf_Shdr section;
    return elf_file_debug_section(file, "info", &section);
}

bool elf_file_read(const struct elf_file *file, uint64_t offset, void *buffer, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = TEMP_FAILURE_RETRY(
            pread(file->descriptor, (char *)buffer + done, size - done, (off_t)(offset + done)));
        if (got <= 0)
            return false;
        done += got;
    }
    return true;
}

void *elf_file_contents(const struct elf_file *file, const GElf_Shdr *section)
{
    char *contents = xmalloc(section->sh_size + 1);
    contents[section->sh_size] = 0;
    if (elf_file_read(file, section->sh_offset, contents, section->sh_size))
        return contents;
    free(contents);
    return NULL;
}

void elf_file_extent(const struct elf_file *file, uint64_t *start, uint64_t *end)
{
    uint64_t lowest = UINT64_MAX;
    *end = 0;
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(file->elf, i, &segment); i++) {
        if (segment.p_type != PT_LOAD)
            continue;
        if (segment.p_vaddr < lowest)
            lowest = segment.p_vaddr;
        if (segment.p_vaddr + segment.p_memsz > *end)
            *end = segment.p_vaddr + segment.p_memsz;
    }
    *start = lowest < *end ? lowest - lowest % getpagesize() : *end;
}

uint64_t elf_file_code_start(const struct elf_file *file)
{
    uint64_t lowest = UINT64_MAX;
    GElf_Shdr section;
    for (Elf_Scn *handle = NULL; (handle = elf_nextscn(file->elf, handle));)
        if (gelf_getshdr(handle, &section) && (section.sh_flags & SHF_EXECINSTR) &&
            section.sh_addr < lowest)
            lowest = section.sh_addr;
    return lowest;
}
