#include "unwind/module/image.h"

#include <string.h>
#include <sys/auxv.h>

#include "unwind/dwarf/reader.h"
#include "unwind/mix.h"
#include "unwind/system.h"

const Elf64_Phdr *image_segment(const struct image *image, uint32_t type)
{
    for (size_t i = 0; i < image->count; i++)
        if (image->segments[i].p_type == type)
            return &image->segments[i];
    return NULL;
}

size_t image_bytes_at(const struct image *image, uintptr_t address)
{
    for (size_t i = 0; i < image->count; i++) {
        const Elf64_Phdr *segment = &image->segments[i];
        uintptr_t offset = address - image->bias - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_R && offset < segment->p_filesz)
            return segment->p_filesz - offset;
    }
    return 0;
}

const uint8_t *image_contents(const struct image *image, const Elf64_Phdr *segment)
{
    uintptr_t start = image->bias + segment->p_vaddr;
    size_t size = image_bytes_at(image, start);
    return size && size >= segment->p_filesz ? (const uint8_t *)start : NULL;
}

static bool take_headers_at(struct image *image, uintptr_t address)
{
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)address;
    if (!system_is_readable(address, sizeof *header) ||
        memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        !system_is_readable(address + header->e_phoff, header->e_phnum * sizeof(Elf64_Phdr)))
        return false;
    image->segments = (const Elf64_Phdr *)(address + header->e_phoff);
    image->count = header->e_phnum;
    return true;
}

// Of an object that the kernel mapped with gaps, the loader reports one segment and not the start.
struct image image_of(const struct dl_find_object *object)
{
    const struct link_map *map = object->dlfo_link_map;
    struct image image = {.bias = map->l_addr, .path = map->l_name};
    if (!*map->l_name) {
        image.path = "/proc/thread-self/exe"; // /proc/self's is gone once the first thread ends
        image.segments = (const Elf64_Phdr *)getauxval(AT_PHDR);
        image.count = getauxval(AT_PHNUM);
    } else if (!take_headers_at(&image, (uintptr_t)object->dlfo_map_start)) {
        take_headers_at(&image, map->l_addr);
    }
    return image;
}

static void find_build_id(struct reader notes, uint64_t alignment, struct unwind_module *module)
{
    while (reader_has_more(&notes)) {
        uint64_t name_size = reader_unsigned(&notes, 4);
        uint64_t size = reader_unsigned(&notes, 4);
        uint64_t type = reader_unsigned(&notes, 4);
        struct reader name = reader_take(&notes, name_size);
        reader_take(&notes, -(uintptr_t)notes.at % alignment);
        struct reader id = reader_take(&notes, size);
        if (!notes.failed && type == NT_GNU_BUILD_ID && size <= UNWIND_MAX_BUILD_ID &&
            name_size == sizeof ELF_NOTE_GNU && memcmp(name.at, ELF_NOTE_GNU, name_size) == 0) {
            memcpy(module->build_id, id.at, size);
            module->build_id_size = (uint8_t)size;
        }
        reader_take(&notes, -(uintptr_t)notes.at % alignment);
    }
}

static void take_segment(const struct image *image, const Elf64_Phdr *segment,
                         struct unwind_module *module)
{
    if (segment->p_type == PT_LOAD) {
        uintptr_t start = (image->bias + segment->p_vaddr) & -(uintptr_t)SYSTEM_PAGE;
        uintptr_t end = image->bias + segment->p_vaddr + segment->p_memsz;
        module->start = start < module->start ? start : module->start;
        module->end = end > module->end ? end : module->end;
    }
    const uint8_t *notes = segment->p_type == PT_NOTE ? image_contents(image, segment) : NULL;
    if (notes)
        find_build_id((struct reader){notes, notes + segment->p_filesz, false},
                      segment->p_align == 8 ? 8 : 4, module);
}

static uint64_t mix_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = mix(hash, ((const uint8_t *)bytes)[i]);
    return mix(hash, size);
}

static uint64_t mix_file(uint64_t hash, const char *path)
{
    struct stat status;
    if (!system_stat(path, &status))
        return hash;
    hash = mix(mix(mix(hash, status.st_dev), status.st_ino), (uint64_t)status.st_size);
    return mix(mix(hash, (uint64_t)status.st_mtim.tv_sec), (uint64_t)status.st_mtim.tv_nsec);
}

// For when the path no longer leads to the file: its layout, and where its first functions lie.
static uint64_t mix_layout(uint64_t hash, const struct image *image)
{
    hash = mix_bytes(hash, image->segments, image->count * sizeof *image->segments);
    const Elf64_Phdr *segment = image_segment(image, PT_GNU_EH_FRAME);
    const uint8_t *list = segment ? image_contents(image, segment) : NULL;
    if (!list)
        return hash;
    return mix_bytes(hash, list, segment->p_filesz < SYSTEM_PAGE ? segment->p_filesz : SYSTEM_PAGE);
}

static uint64_t identify(const struct image *image, const struct unwind_module *module)
{
    uint64_t hash = mix_bytes(0, module->name, strlen(module->name));
    hash = mix_bytes(hash, module->build_id, module->build_id_size);
    if (!module->build_id_size)
        hash = mix_layout(hash, image);
    return module->build_id_size && *module->name ? hash : mix_file(hash, image->path);
}

void image_describe(const struct image *image, const struct dl_find_object *object,
                    struct unwind_module *module)
{
    module->start = (uintptr_t)object->dlfo_map_start;
    module->end = (uintptr_t)object->dlfo_map_end;
    module->bias = image->bias;
    module->name = object->dlfo_link_map->l_name;
    module->build_id_size = 0;
    module->user = 0;
    for (size_t i = 0; i < image->count; i++)
        take_segment(image, &image->segments[i], module);
    module->identity = identify(image, module);
}
