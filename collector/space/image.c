#include "collector/space/image.h"

#include "common/hash.h"

#include <elf.h>
#include <pthread.h>
#include <string.h>
#include <sys/param.h>

enum {
    MAX_SEGMENTS = 32,
    MAX_DYNAMIC_ENTRIES = 64,
    MAX_CHAIN = 256,
    MAX_NAME = 80,
    ANSWERS = 1024,
};

// Each answer takes several reads for each library, and holds for later shots and for forks.
static struct answer {
    uint64_t question;
    struct image image;
    uint64_t address;
} answers[ANSWERS];
static pthread_mutex_t answers_lock = PTHREAD_MUTEX_INITIALIZER;

static uint64_t ask_about(uint64_t question, const struct mapping *mapping)
{
    return hash_pair(hash_pair(question, mapping->inode), hash_pair(mapping->start, mapping->end));
}

static bool recall(const struct space *space, uint64_t question, struct answer *answer)
{
    question = hash_pair(question, space->lineage);
    pthread_mutex_lock(&answers_lock);
    *answer = answers[question % ANSWERS];
    pthread_mutex_unlock(&answers_lock);
    return space->lineage && answer->question == question;
}

static struct answer remember(struct space *space, uint64_t question, struct answer answer)
{
    if (!space->lineage || space->kind->is_gone(space))
        return answer;
    answer.question = hash_pair(question, space->lineage);
    pthread_mutex_lock(&answers_lock);
    answers[answer.question % ANSWERS] = answer;
    pthread_mutex_unlock(&answers_lock);
    return answer;
}

static void read_dynamic(struct space *space, struct image *object, uint64_t address)
{
    Elf64_Dyn entries[MAX_DYNAMIC_ENTRIES];
    size_t count = space_read(space, address, entries, sizeof entries) / sizeof *entries;
    for (size_t i = 0; i < count && entries[i].d_tag != DT_NULL; i++) {
        // The loader adds the bias to these only where the section is writable.
        uint64_t value = entries[i].d_un.d_ptr;
        value += value < object->span.start ? object->bias : 0;
        if (entries[i].d_tag == DT_SYMTAB)
            object->symbols = value;
        else if (entries[i].d_tag == DT_STRTAB)
            object->strings = value;
        else if (entries[i].d_tag == DT_GNU_HASH)
            object->hash = value;
    }
}

static struct image read_headers(struct space *space, const struct mapping *mapping)
{
    struct image object = {0};
    while (mapping && (mapping->offset || !mapping_is_file(mapping)))
        mapping = mapping > space->maps.list.items ? mapping - 1 : NULL;
    Elf64_Ehdr header;
    Elf64_Phdr segments[MAX_SEGMENTS];
    if (!mapping || space_read(space, mapping->start, &header, sizeof header) != sizeof header ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64)
        return object;
    uint64_t base = object.span.start = mapping->start;
    size_t size = MIN(header.e_phnum, MAX_SEGMENTS) * sizeof *segments;
    size = space_read(space, base + header.e_phoff, segments, size);
    for (const Elf64_Phdr *at = segments; at < segments + size / sizeof *at; at++) {
        if (at->p_type == PT_LOAD && !object.span.end)
            object.bias = base - (at->p_vaddr - at->p_offset);
        struct span span = {object.bias + at->p_vaddr, object.bias + at->p_vaddr + at->p_memsz};
        if (at->p_type == PT_DYNAMIC)
            read_dynamic(space, &object, span.start);
        if (at->p_type != PT_LOAD)
            continue;
        object.span.end = span.end;
        if (at->p_flags & PF_W)
            object.data = (struct span){object.data.end ? object.data.start : span.start, span.end};
    }
    return object;
}

// The question takes in the later parts, which the loader may have yet to map.
struct image image_read(struct space *space, const struct mapping *mapping)
{
    if (!mapping)
        return (struct image){0};
    const struct mapping *end = space->maps.list.items + space->maps.list.count;
    uint64_t question = 0;
    for (const struct mapping *at = mapping; at < end && at->inode == mapping->inode; at++)
        question = ask_about(question, at);
    struct answer answer;
    if (!recall(space, question, &answer))
        answer = remember(space, question, (struct answer){.image = read_headers(space, mapping)});
    return answer.image;
}

static uint32_t read_half(struct space *space, uint64_t address)
{
    uint32_t value = 0;
    space_read(space, address, &value, sizeof value);
    return value;
}

static uint64_t value_if_named(struct space *space, const struct image *image, uint32_t index,
                               const char *name)
{
    Elf64_Sym symbol = {0};
    char found[MAX_NAME];
    size_t size = strlen(name) + 1;
    space_read(space, image->symbols + index * sizeof symbol, &symbol, sizeof symbol);
    return symbol.st_shndx != SHN_UNDEF && size <= sizeof found &&
                   space_read(space, image->strings + symbol.st_name, found, size) == size &&
                   memcmp(found, name, size) == 0
               ? symbol.st_value
               : 0;
}

static uint64_t look_up(struct space *space, const struct image *image, const char *name)
{
    struct {
        uint32_t bucket_count, first_symbol, filter_words, filter_shift;
    } table = {0};
    space_read(space, image->hash, &table, sizeof table);
    if (!table.bucket_count)
        return 0;
    uint32_t hash = 5381;
    for (const char *at = name; *at; at++)
        hash = hash * 33 + (unsigned char)*at;
    uint64_t buckets = image->hash + sizeof table + table.filter_words * sizeof(uint64_t);
    uint64_t chains = buckets + table.bucket_count * sizeof hash;
    uint32_t index = read_half(space, buckets + hash % table.bucket_count * sizeof hash);
    for (int i = 0; i < MAX_CHAIN && index >= table.first_symbol; i++, index++) {
        uint32_t link = read_half(space, chains + (index - table.first_symbol) * sizeof hash);
        uint64_t value = (link | 1) == (hash | 1) ? value_if_named(space, image, index, name) : 0;
        if (value)
            return image->bias + value;
        if (link & 1)
            break;
    }
    return 0;
}

uint64_t image_symbol(struct space *space, const struct image *image, const char *name)
{
    const struct mapping *mapping = maps_find(&space->maps, image->hash);
    if (!mapping)
        return 0;
    uint64_t question = ask_about(hash_pair(image->hash, hash_bytes(name, strlen(name))), mapping);
    struct answer answer;
    if (!recall(space, question, &answer))
        answer = remember(space, question, (struct answer){.address = look_up(space, image, name)});
    return answer.address;
}

// A program may also map an object as a plain file, and then it has no executable part.
static struct image search(struct space *space, uint64_t address, const char *name)
{
    for (size_t i = 0; i < space->maps.list.count; i++) {
        const struct mapping *mapping = &space->maps.list.items[i];
        if (mapping->start < address || !mapping->executable || !mapping_is_file(mapping))
            continue;
        struct image image = image_read(space, mapping);
        if (look_up(space, &image, name))
            return image;
    }
    return (struct image){0};
}

struct image image_defining_from(struct space *space, uint64_t address, const char *name)
{
    uint64_t question = hash_pair(address, hash_bytes(name, strlen(name)));
    for (size_t i = 0; i < space->maps.list.count; i++)
        if (mapping_is_file(&space->maps.list.items[i]))
            question = ask_about(question, &space->maps.list.items[i]);
    struct answer answer;
    if (!recall(space, question, &answer))
        answer = remember(space, question, (struct answer){.image = search(space, address, name)});
    return answer.image;
}
