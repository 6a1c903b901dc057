#include "tools/inspect/copy.h"

#include "common/search.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>

enum {
    PAGES_AT_ONCE = 4096,
    LEAST_ROOM = 4 << 20,
};

// Pages with the same state, in one mapping.
struct piece {
    uint64_t start, end;
    uint64_t place; // in the bytes, if they are written
    uint8_t state;
};

struct copy {
    struct space space;
    struct space *source;
    VECTOR(struct piece) pieces;
    char *bytes;
    uint64_t room;
};

// The first piece that ends after the address, or NULL.
static const struct piece *piece_from(const struct copy *copy, uint64_t address)
{
    size_t at = COUNT_UP_TO(copy->pieces.items, copy->pieces.count, end, address);
    return at < copy->pieces.count ? &copy->pieces.items[at] : NULL;
}

static size_t read_part(struct copy *copy, uint64_t address, void *buffer, size_t size)
{
    const struct mapping *mapping = maps_find(&copy->space.maps, address);
    const struct piece *piece = piece_from(copy, address);
    if (!mapping)
        return 0;
    bool is_inside = piece && piece->start <= address;
    size = MIN(size, mapping->end - address);
    size = piece ? MIN(size, (is_inside ? piece->end : piece->start) - address) : size;
    if (is_inside && piece->state & PAGE_WRITTEN)
        memcpy(buffer, copy->bytes + piece->place + (address - piece->start), size);
    else if (mapping->inode)
        return space_read(copy->source, address, buffer, size);
    else
        memset(buffer, 0, size);
    return size;
}

static size_t read_memory(struct space *space, uint64_t address, void *buffer, size_t size)
{
    size_t done = 0;
    for (size_t count = 1; count && done < size; done += count)
        count = read_part((struct copy *)space, address + done, (char *)buffer + done, size - done);
    return done;
}

static void page_states(struct space *space, const struct mapping *mapping, uint64_t start,
                        size_t count, uint8_t *states)
{
    (void)mapping;
    const struct copy *copy = (struct copy *)space;
    uint64_t page = space->page_size, end = start + count * page;
    memset(states, 0, count);
    for (const struct piece *piece = piece_from(copy, start);
         piece && piece < copy->pieces.items + copy->pieces.count && piece->start < end; piece++) {
        uint64_t from = MAX(piece->start, start);
        memset(states + (from - start) / page, piece->state, (MIN(piece->end, end) - from) / page);
    }
}

static struct symbol_file *open_file(struct space *space, const struct mapping *mapping)
{
    struct space *source = ((struct copy *)space)->source;
    return source->kind->open_file(source, maps_find(&source->maps, mapping->start));
}

static bool is_gone(struct space *space)
{
    (void)space;
    return false;
}

static void free_space(struct space *space)
{
    struct copy *copy = (struct copy *)space;
    space_free(copy->source);
    munmap(copy->bytes, copy->room);
    free(copy->pieces.items);
    free(copy);
}

struct space *copy_prepare(uint64_t bytes)
{
    static const struct space_kind kind = {read_memory, page_states, open_file,
                                           is_gone,     free_space,  NULL};
    uint64_t room = roundup(bytes + 1, LEAST_ROOM);
    char *memory = mmap(NULL, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    madvise(memory, room, MADV_HUGEPAGE);
    madvise(memory, room, MADV_POPULATE_WRITE);
    struct copy *copy = xmalloc(sizeof *copy);
    *copy = (struct copy){.space.kind = &kind, .bytes = memory, .room = room};
    return &copy->space;
}

// Returns how many bytes the mapping adds to `place`.
static uint64_t list_pieces(struct copy *copy, struct space *source, const struct mapping *mapping,
                            uint64_t place)
{
    uint64_t page = source->page_size, first_place = place;
    uint8_t states[PAGES_AT_ONCE];
    uint8_t always = mapping_is_small_shared(mapping) ? PAGE_WRITTEN : 0;
    uint8_t allowed = mapping_is_root(mapping) ? UINT8_MAX : PAGE_RESIDENT;
    size_t at = PAGES_AT_ONCE;
    for (uint64_t address = mapping->start; address < mapping->end; address += page, at++) {
        if (at == PAGES_AT_ONCE) {
            at = 0;
            source->kind->page_states(source, mapping, address,
                                      MIN((mapping->end - address) / page, PAGES_AT_ONCE), states);
        }
        uint8_t state = (states[at] | always) & allowed;
        if (!state)
            continue;
        struct piece *pieces = copy->pieces.items;
        size_t count = copy->pieces.count;
        if (count && pieces[count - 1].end == address && pieces[count - 1].state == state &&
            address != mapping->start)
            pieces[count - 1].end += page;
        else
            VECTOR_PUSH(&copy->pieces, (struct piece){address, address + page, place, state});
        place += state & PAGE_WRITTEN ? page : 0;
    }
    return place - first_place;
}

// A page that cannot be read, such as a guard inside a stack's mapping, stays zero.
static void read_piece(struct copy *copy, struct space *source, const struct piece *piece)
{
    for (uint64_t done = 0, size = piece->end - piece->start; done < size;) {
        size_t count =
            space_read(source, piece->start + done, copy->bytes + piece->place + done, size - done);
        done += count ? count : source->page_size;
    }
}

bool copy_fill(struct space *space, struct space *source, uint64_t most_bytes)
{
    struct copy *copy = (struct copy *)space;
    uint64_t size = 0;
    for (size_t i = 0; i < source->maps.list.count; i++)
        if (mapping_is_scanned(&source->maps.list.items[i]))
            size += list_pieces(copy, source, &source->maps.list.items[i], size);
    if (size > copy->room) {
        char *larger =
            size > most_bytes ? MAP_FAILED : mremap(copy->bytes, copy->room, size, MREMAP_MAYMOVE);
        if (larger == MAP_FAILED)
            return false;
        copy->bytes = larger;
        copy->room = size;
    }
    for (size_t i = 0; i < copy->pieces.count; i++)
        if (copy->pieces.items[i].state & PAGE_WRITTEN)
            read_piece(copy, source, &copy->pieces.items[i]);
    const struct space_kind *kind = space->kind;
    *space = *source;
    space->kind = kind;
    space->maps = maps_copy(&source->maps);
    copy->source = source;
    return true;
}
