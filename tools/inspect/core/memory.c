#include "tools/inspect/core/memory.h"

#include "collector/glibc/image.h"
#include "common/hash.h"
#include "tools/inspect/core/modules.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#define NOT_STORED UINT64_MAX

struct core_space {
    struct space space;
    const struct core *core;
    VECTOR(uint64_t) places; // in the core, of each mapping: one is stored whole or not at all
};

static uint64_t place_of(struct space *space, const struct mapping *mapping)
{
    return ((struct core_space *)space)->places.items[mapping - space->maps.list.items];
}

static const struct core *core_of(struct space *space)
{
    return ((struct core_space *)space)->core;
}

static size_t read_at(int fd, void *buffer, size_t size, uint64_t offset)
{
    ssize_t count = pread(fd, buffer, size, (off_t)offset);
    return count > 0 ? (size_t)count : 0;
}

static size_t read_in(struct space *space, const struct mapping *mapping, uint64_t address,
                      void *buffer, size_t size)
{
    uint64_t place = place_of(space, mapping), offset = address - mapping->start;
    if (place != NOT_STORED)
        return read_at(core_of(space)->fd, buffer, size, place + offset);
    const struct core_module *module = core_module_at(core_of(space), address);
    if (!module || !module->file || !mapping->inode)
        return 0;
    return read_at(module->file->descriptor, buffer, size, mapping->offset + offset);
}

static size_t read_memory(struct space *space, uint64_t address, void *buffer, size_t size)
{
    size_t done = 0;
    for (const struct mapping *mapping;
         done < size && (mapping = maps_find(&space->maps, address + done));) {
        size_t wanted = MIN(size - done, mapping->end - (address + done));
        size_t count = read_in(space, mapping, address + done, (char *)buffer + done, wanted);
        done += count;
        if (count < wanted)
            break;
    }
    return done;
}

// Pages that were never touched are holes in the file.
static void page_states(struct space *space, const struct mapping *mapping, uint64_t start,
                        size_t count, uint8_t *states)
{
    memset(states, 0, count);
    if (place_of(space, mapping) == NOT_STORED)
        return;
    int fd = core_of(space)->fd;
    off_t page = (off_t)space->page_size;
    off_t first = (off_t)(place_of(space, mapping) + start - mapping->start);
    for (off_t at = first, end = first + (off_t)count * page; at < end;) {
        off_t data = lseek(fd, at, SEEK_DATA);
        if (data >= end || (data < 0 && errno == ENXIO))
            return;
        off_t hole = data < 0 ? -1 : lseek(fd, data, SEEK_HOLE);
        data = MAX(data, at);
        at = hole <= data || hole > end ? end : hole;
        memset(states + (data - first) / page, PAGE_WRITTEN | PAGE_RESIDENT,
               (size_t)((at - first + page - 1) / page - (data - first) / page));
    }
}

static struct symbol_file *open_file(struct space *space, const struct mapping *mapping)
{
    const struct core_module *module = core_module_at(core_of(space), mapping->start);
    return module ? core_module_symbols(core_of(space), module) : NULL;
}

static bool is_gone(struct space *space)
{
    (void)space;
    return false;
}

static void free_space(struct space *space)
{
    free(((struct core_space *)space)->places.items);
    free(space);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

// A core does not tell which mappings were shared, but some names do.
static void name_mapping(struct mapping *mapping, const struct mapped_file *file, char *path)
{
    static const char deleted[] = " (deleted)";
    size_t length = strlen(file->path);
    mapping->deleted =
        length >= sizeof deleted && strcmp(file->path + length - strlen(deleted), deleted) == 0;
    path[mapping->deleted ? length - strlen(deleted) : length] = '\0';
    mapping->path = path;
    mapping->inode = hash_bytes(file->path, length) | 1;
    mapping->offset = file->offset + (mapping->start - file->start);
    mapping->shared = (mapping->deleted && starts_with(path, "/dev/zero")) ||
                      starts_with(path, "/SYSV") || starts_with(path, "/dev/shm/");
}

// What is known at an address, and up to where that holds.
static uint64_t describe_segment(const struct core *core, size_t *next, struct mapping *mapping,
                                 uint64_t *place)
{
    const GElf_Phdr *segments = core->segments.items;
    while (*next < core->segments.count &&
           segments[*next].p_vaddr + segments[*next].p_memsz <= mapping->start)
        ++*next;
    if (*next == core->segments.count)
        return UINT64_MAX;
    const GElf_Phdr *segment = &segments[*next];
    if (segment->p_vaddr > mapping->start)
        return segment->p_vaddr;
    mapping->path = "";
    mapping->readable = segment->p_flags & PF_R;
    mapping->writable = segment->p_flags & PF_W;
    mapping->executable = segment->p_flags & PF_X;
    uint64_t stored = MIN(segment->p_filesz, segment->p_memsz) & -core->notes.page_size;
    if (mapping->start - segment->p_vaddr >= stored)
        return segment->p_vaddr + segment->p_memsz;
    *place = segment->p_offset + (mapping->start - segment->p_vaddr);
    return segment->p_vaddr + stored;
}

// A debugger writes no segment for a file's unchanged pages, so the map is made from both lists.
static void add_mappings(struct core_space *made)
{
    const struct core *core = made->core;
    struct maps *maps = &made->space.maps;
    const struct mapped_file *file = core->notes.files.items,
                             *last = file + core->notes.files.count;
    VECTOR_RESERVE(&maps->text, 1);
    for (const struct mapped_file *at = file; at < last; at++)
        for (size_t i = 0, size = strlen(at->path) + 1; i < size; i++)
            VECTOR_PUSH(&maps->text, at->path[i]);
    char *path = maps->text.items;
    size_t segment = 0;
    for (uint64_t address = 0; address != UINT64_MAX;) {
        struct mapping mapping = {.start = address};
        uint64_t place = NOT_STORED;
        mapping.end = describe_segment(core, &segment, &mapping, &place);
        for (; file < last && file->end <= address; file++)
            path += strlen(file->path) + 1;
        if (file < last && file->start <= address)
            name_mapping(&mapping, file, path);
        if (file < last)
            mapping.end = MIN(mapping.end, file->start <= address ? file->end : file->start);
        if (mapping.path) {
            VECTOR_PUSH(&maps->list, mapping);
            VECTOR_PUSH(&made->places, place);
        }
        address = mapping.end;
    }
}

struct space *core_memory_new(const struct core *core)
{
    static const struct space_kind kind = {read_memory, page_states, open_file,
                                           is_gone,     free_space,  NULL};
    struct core_space *made = xcalloc(1, sizeof *made);
    made->space = (struct space){.kind = &kind, .page_size = core->notes.page_size};
    made->core = core;
    add_mappings(made);
    return &made->space;
}

// What the core lacks and no file has counts as reserved address space, however large.
static void set_rights(struct core *core, struct mapping *mapping)
{
    if (place_of(core->space, mapping) != NOT_STORED)
        return;
    const struct core_module *module = core_module_at(core, mapping->start);
    const struct elf_file *file = module && mapping->inode ? module->file : NULL;
    mapping->readable = file && mapping->end - mapping->start <=
                                    (uint64_t)file->status.st_size + core->notes.page_size;
    GElf_Phdr segment;
    for (int i = 0; file && gelf_getphdr(file->elf, i, &segment); i++) {
        uint64_t start = module->bias + segment.p_vaddr;
        if (segment.p_type == PT_LOAD && start < mapping->end &&
            start + segment.p_memsz > mapping->start)
            mapping->executable |= (segment.p_flags & PF_X) != 0;
    }
}

static struct mapping *label(struct maps *maps, uint64_t address, const char *name)
{
    struct mapping *mapping = (struct mapping *)maps_find(maps, address);
    if (!mapping || mapping->inode)
        return NULL;
    mapping->path = name;
    return mapping;
}

void core_memory_finish(struct core *core)
{
    struct maps *maps = &core->space->maps;
    for (size_t i = 0; i < maps->list.count; i++)
        set_rights(core, &maps->list.items[i]);
    label(maps, core->notes.in_stack, "[stack]");
    label(maps, core->notes.vdso, "[vdso]");
    struct glibc glibc = glibc_find(core->space, 0);
    uint64_t program_break = space_word(core->space, glibc_symbol(&glibc, "__curbrk"));
    // The break area is in pieces if the program has protected pages in it.
    struct mapping *piece = label(maps, program_break - 1, "[heap]");
    while (piece && piece > maps->list.items && piece[-1].end == piece->start &&
           !core_module_at(core, piece[-1].start))
        piece = label(maps, piece[-1].start, "[heap]");
}
