#include "common/symbols/dwarf_image.h"

#include "common/memory.h"

#include <endian.h>
#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

enum {
    STORED = 0,
    PACKED_ZLIB = 1, // these two are the ELFCOMPRESS_ values
    PACKED_ZSTD = 2,
    MAX_COPIED = 32 << 20,
    MAX_RATIO = 4096, // a header that claims more is damaged
};

static const char *const suffixes[] = {"info", "abbrev",      "aranges", "line",   "line_str",
                                       "str",  "str_offsets", "addr",    "ranges", "rnglists",
                                       "loc",  "loclists",    "types"};

// The start of the image. Section 0 is ELF's empty one, and section 1 holds the names.
struct headers {
    Elf64_Ehdr file;
    Elf64_Shdr sections[2 + COUNT_OF(suffixes)];
    char names[2 + COUNT_OF(suffixes)][24];
};

struct part {
    const char *suffix;
    unsigned packing;
    uint64_t file_offset, file_size; // past any compression header
    uint64_t offset, size;           // in the image
};

static bool describe(const struct elf_file *file, const char *suffix, struct part *part)
{
    GElf_Shdr section;
    if (!elf_file_debug_section(file, suffix, &section))
        return false;
    union {
        Elf64_Chdr standard;
        struct __attribute__((packed)) {
            char magic[4];
            uint64_t big_endian_size;
        } gnu;
    } header = {0};
    size_t skipped = 0;
    *part = (struct part){.suffix = suffix, .size = section.sh_size};
    if (section.sh_size >= sizeof header &&
        !elf_file_read(file, section.sh_offset, &header, sizeof header))
        return false;
    if (section.sh_flags & SHF_COMPRESSED) {
        part->packing = header.standard.ch_type;
        part->size = header.standard.ch_size;
        skipped = sizeof header.standard;
    } else if (memcmp(header.gnu.magic, "ZLIB", sizeof header.gnu.magic) == 0) {
        part->packing = PACKED_ZLIB;
        part->size = be64toh(header.gnu.big_endian_size);
        skipped = sizeof header.gnu;
    }
    part->file_offset = section.sh_offset + skipped;
    part->file_size = section.sh_size - skipped;
    return part->size && part->size / MAX_RATIO <= section.sh_size;
}

static bool inflate_zlib(const void *packed, size_t packed_size, void *target, size_t size)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool inflated = inflater && libdeflate_zlib_decompress(inflater, packed, packed_size, target,
                                                           size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return inflated;
}

static bool unpack(const struct elf_file *file, const struct part *part, char *target)
{
    char *packed = xmalloc(part->file_size);
    bool done = elf_file_read(file, part->file_offset, packed, part->file_size);
    if (part->packing == PACKED_ZLIB)
        done = done && inflate_zlib(packed, part->file_size, target, part->size);
    else
        done = done && part->packing == PACKED_ZSTD &&
               ZSTD_decompress(target, part->size, packed, part->file_size) == part->size;
    free(packed);
    return done;
}

static bool fill(struct dwarf_image *image, struct elf_file *file, const struct part *part)
{
    char *target = image->memory + part->offset;
    if (part->packing != STORED)
        return unpack(file, part, target);
    if (part->size <= MAX_COPIED || part->size != part->file_size)
        return elf_file_read(file, part->file_offset, target, part->size);
    size_t lead = part->offset % getpagesize();
    image->mapped = file;
    return mmap(target - lead, lead + part->size, PROT_READ, MAP_PRIVATE | MAP_FIXED,
                file->descriptor, (off_t)(part->file_offset - lead)) != MAP_FAILED;
}

static void write_headers(struct headers *headers, const struct elf_file *file,
                          const struct part *parts, size_t count)
{
    gelf_getehdr(file->elf, &headers->file);
    headers->file.e_phoff = headers->file.e_phnum = 0;
    headers->file.e_shoff = offsetof(struct headers, sections);
    headers->file.e_shentsize = sizeof(Elf64_Shdr);
    headers->file.e_shnum = 2 + count;
    headers->file.e_shstrndx = 1;
    headers->sections[1] = (Elf64_Shdr){.sh_type = SHT_STRTAB,
                                        .sh_offset = offsetof(struct headers, names),
                                        .sh_size = sizeof headers->names};
    for (size_t i = 0; i < count; i++) {
        snprintf(headers->names[2 + i], sizeof headers->names[0], ".debug_%s", parts[i].suffix);
        headers->sections[2 + i] = (Elf64_Shdr){.sh_name = (2 + i) * sizeof headers->names[0],
                                                .sh_type = SHT_PROGBITS,
                                                .sh_offset = parts[i].offset,
                                                .sh_size = parts[i].size};
    }
}

// Each part has pages of its own, at the offset in them that mapping it would need. A page of zeros
// at the end stops any string that a damaged file leaves open.
static size_t lay_out(struct part *parts, size_t count)
{
    size_t page = getpagesize(), size = page;
    _Static_assert(sizeof(struct headers) <= 4096, "the headers take one page");
    for (size_t i = 0; i < count; i++) {
        parts[i].offset = size + parts[i].file_offset % page;
        size = (parts[i].offset + parts[i].size) / page * page + page;
    }
    return size + page;
}

static bool build(struct dwarf_image *image, struct elf_file *file)
{
    struct part parts[COUNT_OF(suffixes)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        count += describe(file, suffixes[i], &parts[count]);
    image->size = lay_out(parts, count);
    void *memory =
        mmap(NULL, image->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return false;
    image->memory = memory;
    madvise(memory, image->size, MADV_HUGEPAGE); // page faults cost nearly as much as inflating
    write_headers(memory, file, parts, count);
    for (size_t i = 0; i < count; i++)
        if (!fill(image, file, &parts[i]))
            return false;
    return elf_file_unchanged(file);
}

bool dwarf_image_open(struct dwarf_image *image, struct elf_file *file)
{
    *image = (struct dwarf_image){0};
    if (build(image, file) && (image->elf = elf_memory(image->memory, image->size)))
        image->dwarf = dwarf_begin_elf(image->elf, DWARF_C_READ, NULL);
    if (!image->mapped)
        elf_file_close(file);
    if (!image->dwarf)
        dwarf_image_close(image);
    return image->dwarf;
}

void dwarf_image_close(struct dwarf_image *image)
{
    dwarf_end(image->dwarf);
    elf_end(image->elf);
    if (image->memory)
        munmap(image->memory, image->size);
    elf_file_close(image->mapped);
    *image = (struct dwarf_image){0};
}

bool dwarf_image_is_small(const struct dwarf_image *image)
{
    return image->size <= MAX_COPIED;
}

bool dwarf_image_intact(const struct dwarf_image *image)
{
    return !image->mapped || elf_file_unchanged(image->mapped);
}
