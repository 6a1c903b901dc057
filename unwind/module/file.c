#include "unwind/module/file.h"

#include <string.h>

static const void *bytes_at(struct mapping file, uint64_t offset, uint64_t size)
{
    if (!file.start || offset > file.size || size > file.size - offset)
        return NULL;
    return (const uint8_t *)file.start + offset;
}

static bool holds(struct mapping file, uint64_t offset, const void *expected, size_t size)
{
    const void *bytes = bytes_at(file, offset, size);
    return bytes && memcmp(bytes, expected, size) == 0;
}

const Elf64_Shdr *file_section(struct mapping file, const char *name)
{
    const Elf64_Ehdr *header = bytes_at(file, 0, sizeof *header);
    if (!header || header->e_shstrndx >= header->e_shnum || header->e_shoff % _Alignof(Elf64_Shdr))
        return NULL;
    const Elf64_Shdr *sections =
        bytes_at(file, header->e_shoff, header->e_shnum * sizeof *sections);
    if (!sections)
        return NULL;
    uint64_t names = sections[header->e_shstrndx].sh_offset;
    for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++)
        if (holds(file, names + section->sh_name, name, strlen(name) + 1) &&
            section->sh_type != SHT_NOBITS && !(section->sh_flags & SHF_COMPRESSED) &&
            bytes_at(file, section->sh_offset, section->sh_size))
            return section;
    return NULL;
}

// The notes hold the build id. Without one, only the code itself will do.
bool file_matches(struct mapping file, const struct image *image, bool has_build_id)
{
    const Elf64_Ehdr *header = bytes_at(file, 0, sizeof *header);
    if (!header || !image->count ||
        !holds(file, header->e_phoff, image->segments, image->count * sizeof *image->segments))
        return false;
    for (size_t i = 0; i < image->count; i++) {
        const Elf64_Phdr *segment = &image->segments[i];
        bool is_code = segment->p_type == PT_LOAD && (segment->p_flags & (PF_X | PF_W)) == PF_X;
        const uint8_t *loaded = image_contents(image, segment);
        if (loaded && (has_build_id ? segment->p_type == PT_NOTE : is_code) &&
            !holds(file, segment->p_offset, loaded, segment->p_filesz))
            return false;
    }
    return true;
}
