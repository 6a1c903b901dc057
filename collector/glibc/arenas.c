#include "collector/glibc/arenas.h"

#include "collector/glibc/chunk.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    WORD = sizeof(uint64_t),
    BINS = 127,
    FASTBINS_OFFSET = 16,
    MAX_TOP_OFFSET = 128,
    MAX_ARENAS = 1 << 16,
    MAX_DATA_SIZE = 16 << 20, // of libc, or of a static program
    MAX_HEAP_HEADER = 128,
    MIN_HEAP_ALIGNMENT_BITS = 20,
    MAX_HEAP_ALIGNMENT_BITS = 33, // four huge pages of 2 GiB
    FLAG_NOT_CONTIGUOUS = 2,
    TRUSTED_STEPS = 32,
};

// glibc's malloc_state from `top` on, which is the same in every version. A lock and flags come
// before it, and up to 2.42 the fastbins.
struct state {
    uint64_t top, last_remainder;
    struct {
        uint64_t forward, back;
    } bins[BINS];
    uint32_t bin_map[4];
    uint64_t next, next_free, attached_threads, system_bytes, most_system_bytes;
};

// The end of malloc_par.
struct parameters {
    int32_t huge_page_flags, mapped_chunks, mapped_limit, most_mapped_chunks, fixed_threshold, pad;
    uint64_t mapped_bytes, most_mapped_bytes, first_break;
    uint64_t cache_bins, cache_max_size, cache_count;
};

// The start of heap_info.
struct heap_header {
    uint64_t arena, previous, size, accessible_size;
};

// A writable mapping of the file that has malloc in it.
struct data {
    uint64_t start;
    uint64_t *words;
    size_t count;
};

bool mapping_is_libc(const struct mapping *mapping)
{
    const char *name = strrchr(mapping->path, '/');
    return name && (strncmp(name, "/libc.so", 8) == 0 || strncmp(name, "/libc-2.", 8) == 0);
}

bool mapping_may_be_heap(const struct mapping *mapping)
{
    const char *path = mapping->path;
    return !mapping->shared &&
           (!*path || strcmp(path, "[heap]") == 0 || strncmp(path, "[anon:", 6) == 0 ||
            strncmp(path, "/anon_hugepage", 14) == 0);
}

uint64_t heap_mappings_end(const struct maps *maps, uint64_t address, uint64_t enough)
{
    const struct mapping *mapping = maps_find(maps, address);
    for (; mapping && mapping < maps->list.items + maps->list.count && mapping->start <= address &&
           address < enough && mapping_may_be_heap(mapping);
         mapping++)
        address = mapping->end;
    return address;
}

// An empty bin points at itself, as if it were a chunk. No size maps to the last one.
static bool read_state(struct space *space, uint64_t address, struct state *state)
{
    uint64_t last_bin = address + offsetof(struct state, bins[BINS - 1]) - CHUNK_HEADER;
    return space_read(space, address, state, sizeof *state) == sizeof *state &&
           state->bins[BINS - 1].forward == last_bin && state->bins[BINS - 1].back == last_bin;
}

// Adds the arenas that `next` leads through, if it does lead back to the first.
static bool add_ring(struct arenas *arenas, struct space *space, uint64_t first,
                     uint64_t top_offset)
{
    size_t before = arenas->list.count;
    struct state state;
    for (uint64_t address = first;
         arenas->list.count < MAX_ARENAS && read_state(space, address + top_offset, &state);
         address = state.next) {
        bool has_memory = state.system_bytes && state.top % CHUNK_HEADER == 0;
        uint64_t top_size = space_word(space, state.top + WORD) & -(uint64_t)CHUNK_HEADER;
        VECTOR_PUSH(
            &arenas->list,
            (struct arena){
                .address = address,
                .size = top_offset + sizeof state,
                .fastbins = address + FASTBINS_OFFSET,
                .fastbin_count = (MAX(top_offset, FASTBINS_OFFSET) - FASTBINS_OFFSET) / WORD,
                .top = has_memory ? state.top : 0,
                .top_size = has_memory ? top_size : 0,
                .system_bytes = state.system_bytes,
                .is_locked = (uint32_t)space_word(space, address) != 0,
            });
        if (state.next == first)
            return true;
    }
    arenas->list.count = before;
    return false;
}

static bool find_ring(struct arenas *arenas, struct space *space, const struct data *data)
{
    const size_t last_bin = offsetof(struct state, bins[BINS - 1]);
    const size_t next = (offsetof(struct state, next) - last_bin) / WORD;
    const size_t threads = (offsetof(struct state, attached_threads) - last_bin) / WORD;
    for (size_t i = last_bin / WORD; i + threads < data->count; i++) {
        uint64_t address = data->start + i * WORD;
        if (data->words[i] != address - CHUNK_HEADER || data->words[i + 1] != data->words[i] ||
            data->words[i + 2] == address || data->words[i + threads] > INT32_MAX)
            continue;
        // An arena that is alone in its ring tells where it starts.
        uint64_t top = address - last_bin, told = top - data->words[i + next];
        for (uint64_t offset = WORD; offset <= MAX_TOP_OFFSET; offset += WORD)
            if ((told > MAX_TOP_OFFSET || offset == told) &&
                add_ring(arenas, space, top - offset, offset))
                return true;
    }
    return false;
}

// Before the first malloc, only `next` and `attached_threads` are set.
static bool has_unused_arena(const struct data *data)
{
    const size_t next = offsetof(struct state, next);
    for (size_t i = next / WORD; i + 3 < data->count; i++)
        if (data->start + i * WORD - next - data->words[i] - WORD < MAX_TOP_OFFSET &&
            data->words[i + 2] == 1 && !data->words[i + 3] && !data->words[i - next / WORD])
            return true;
    return false;
}

static bool are_parameters(const struct parameters *found, struct space *space)
{
    if (found->mapped_chunks < 0 || found->mapped_chunks > found->most_mapped_chunks ||
        found->most_mapped_bytes < (uint64_t)found->most_mapped_chunks * space->page_size ||
        found->cache_bins - 1 >= 128 || found->cache_count > UINT16_MAX ||
        (uint32_t)found->fixed_threshold > 1 || found->pad)
        return false;
    if (!found->first_break)
        return found->cache_bins == 64 && found->cache_max_size / CHUNK_MIN_SIZE == 32;
    const struct mapping *mapping = maps_find(&space->maps, found->first_break);
    return mapping && mapping_may_be_heap(mapping);
}

static bool find_parameters(struct parameters *found, struct space *space, const struct data *data)
{
    for (size_t i = 0; i + sizeof *found / WORD <= data->count; i++)
        if (are_parameters(memcpy(found, data->words + i, sizeof *found), space))
            return true;
    *found = (struct parameters){0};
    return false;
}

// Refuses memory that is not there, or is another heap's.
static bool add_heap(struct arenas *arenas, struct space *space, size_t place, uint64_t start,
                     uint64_t end, uint64_t accessible_end)
{
    const struct range *next = ranges_next(&arenas->heaps, start);
    // A thread may stand between giving memory back and saying so.
    uint64_t mapped_end = heap_mappings_end(&space->maps, start, accessible_end);
    if (start >= end || mapped_end == start || (next && next->start < end))
        return false;
    ranges_set(&arenas->heaps, start, MIN(end, mapped_end), place + 1);
    ranges_set(&arenas->accessible, start, MIN(accessible_end, mapped_end), place + 1);
    arenas->list.items[place].found_bytes += MIN(end, mapped_end) - start;
    return true;
}

static bool read_heap_header(struct space *space, uint64_t address, const struct arena *arena,
                             struct heap_header *header)
{
    return address % space->page_size == 0 &&
           space_read(space, address, header, sizeof *header) == sizeof *header &&
           header->arena == arena->address && header->size <= header->accessible_size &&
           header->accessible_size <= UINT64_C(1) << MAX_HEAP_ALIGNMENT_BITS &&
           header->size % space->page_size == 0;
}

// The newest heap holds the top chunk, and is aligned to a size that depends on huge pages.
static void find_heaps(struct arenas *arenas, struct space *space, size_t place)
{
    struct arena *arena = &arenas->list.items[place];
    arena->heap_header = arena->address % space->page_size;
    if (!arena->heap_header || arena->heap_header > MAX_HEAP_HEADER ||
        arena->heap_header % CHUNK_HEADER)
        return;
    struct heap_header header;
    uint64_t address = 0;
    for (int bits = MAX_HEAP_ALIGNMENT_BITS; bits >= MIN_HEAP_ALIGNMENT_BITS && !address; bits--) {
        uint64_t start = arena->top & -(UINT64_C(1) << bits);
        if (read_heap_header(space, start, arena, &header) && arena->top - start < header.size)
            address = start;
    }
    while (address && read_heap_header(space, address, arena, &header) &&
           add_heap(arenas, space, place, address, address + header.size,
                    address + header.accessible_size))
        address = header.previous;
}

// Adds the piece of a main arena that starts here, if one does. Returns where to look next.
static uint64_t try_piece(struct arenas *arenas, struct chunk_reader *reader, size_t place,
                          uint64_t start, uint64_t limit)
{
    const struct arena *arena = &arenas->list.items[place];
    uint64_t page_size = reader->space->page_size;
    struct chunk_trail trail =
        chunk_follow(reader, (struct chunk_run){limit, arena->top}, chunk_align(start), UINT64_MAX);
    uint64_t end = trail.stop + (trail.stop == arena->top ? arena->top_size : CHUNK_HEADER);
    if (trail.is_closed && end <= limit && add_heap(arenas, reader->space, place, start, end, end))
        return roundup(end, page_size);
    return roundup((trail.steps >= TRUSTED_STEPS ? trail.stop : start) + 1, page_size);
}

// Once brk has failed, the arena goes on in mappings of which glibc keeps no list. Each starts at
// a page, and its chunks lead to a fencepost or the top.
static void find_pieces(struct arenas *arenas, struct space *space, size_t place, uint64_t first)
{
    const struct arena *arena = &arenas->list.items[place];
    const struct mapping *in_break = maps_find(&space->maps, first);
    struct chunk_reader reader = {.space = space};
    if (in_break && strcmp(in_break->path, "[heap]") == 0)
        add_heap(arenas, space, place, first, in_break->end, in_break->end);
    else if (in_break)
        try_piece(arenas, &reader, place, first,
                  heap_mappings_end(&space->maps, first, UINT64_MAX));
    struct window window;
    window_open(&window, space);
    uint64_t address = 0, limit = 0;
    for (size_t i = 0; i < space->maps.list.count; i++) {
        const struct mapping *mapping = &space->maps.list.items[i];
        if (!mapping->writable || !mapping_may_be_heap(mapping))
            continue;
        if (mapping->start >= limit)
            limit = heap_mappings_end(&space->maps, mapping->start, UINT64_MAX);
        address = MAX(address, mapping->start);
        while (address < mapping->end && arena->found_bytes < arena->system_bytes) {
            const struct range *known = ranges_find(&arenas->heaps, address);
            const struct chunk *chunk = known ? NULL : (const void *)window_view(&window, address);
            if (!chunk)
                address = known ? roundup(known->end, space->page_size) : window.end;
            else if (!chunk->previous_size &&
                     (chunk->size_and_flags & (CHUNK_HEADER - 1)) == CHUNK_PREVIOUS_IN_USE)
                address = try_piece(arenas, &reader, place, address, limit);
            else
                address += space->page_size;
        }
    }
    window_close(&window);
}

static void find_main_heap(struct arenas *arenas, struct space *space, size_t place, uint64_t first)
{
    const struct arena *arena = &arenas->list.items[place];
    if (!arena->top)
        return;
    if (space_word(space, arena->address) >> 32 & FLAG_NOT_CONTIGUOUS) {
        find_pieces(arenas, space, place, first);
        return;
    }
    // An overflow often hits the top chunk's size, so that comes second.
    uint64_t start = first ? first : arena->top + arena->top_size - arena->system_bytes;
    add_heap(arenas, space, place, start, start + arena->system_bytes, start + arena->system_bytes);
}

// Returns whether this is malloc's data.
static bool search_data(struct arenas *arenas, struct space *space, const struct mapping *mapping)
{
    size_t size = MIN(mapping->end - mapping->start, MAX_DATA_SIZE), main = arenas->list.count;
    struct data data = {mapping->start, xmalloc(size), 0};
    data.count = space_read(space, data.start, data.words, size) / WORD;
    bool found = find_ring(arenas, space, &data);
    if (found) {
        struct parameters parameters;
        bool counted = find_parameters(&parameters, space, &data);
        arenas->mapped.is_known = counted && (!main || arenas->mapped.is_known);
        arenas->mapped.chunks += (uint64_t)parameters.mapped_chunks;
        arenas->mapped.bytes += parameters.mapped_bytes;
        for (size_t i = main + 1; i < arenas->list.count; i++)
            find_heaps(arenas, space, i);
        find_main_heap(arenas, space, main, parameters.first_break);
    }
    found = found || has_unused_arena(&data);
    free(data.words);
    return found;
}

const char *arenas_find(struct arenas *arenas, struct space *space)
{
    *arenas = (struct arenas){0};
    const struct mapping *mappings = space->maps.list.items;
    bool has_libc = false, found = false;
    for (size_t i = 0; i < space->maps.list.count; i++)
        has_libc |= mapping_is_libc(&mappings[i]);
    // Without a libc, malloc may be linked into the program.
    for (size_t i = 0; i < space->maps.list.count && (has_libc || !found); i++)
        if (mappings[i].writable && mapping_is_file(&mappings[i]) &&
            (!has_libc || mapping_is_libc(&mappings[i])))
            found |= search_data(arenas, space, &mappings[i]);
    if (found)
        return NULL;
    return has_libc ? "the main arena of glibc's malloc was not found in libc's data"
                    : "it does not use glibc";
}

void arenas_free(struct arenas *arenas)
{
    free(arenas->list.items);
    ranges_free(&arenas->heaps);
    ranges_free(&arenas->accessible);
    *arenas = (struct arenas){0};
}
