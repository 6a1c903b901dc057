#include "collector/space/live.h"

#include "collector/names/files.h"
#include "collector/space/shared_files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    ENTRIES_AT_ONCE = 4096,
    PIECE = 4096,
    PIECES = 32,
};

// From the kernel's Documentation/admin-guide/mm/pagemap.rst.
#define ENTRY_PRESENT (UINT64_C(1) << 63)
#define ENTRY_SWAPPED (UINT64_C(1) << 62)
#define ENTRY_OF_FILE (UINT64_C(1) << 61)
#define ENTRY_EXCLUSIVE (UINT64_C(1) << 56)

struct live_space {
    struct space space;
    struct remote remote; // its descriptors are borrowed
    struct shared_files shared;
    uint64_t piece_starts[PIECES];
    char (*pieces)[PIECE];
};

static struct remote *remote_of(struct space *space)
{
    return &((struct live_space *)space)->remote;
}

static struct shared_files *shared_of(struct space *space)
{
    return &((struct live_space *)space)->shared;
}

// Headers, symbols and code are read a few bytes at a time, and each read is a system call.
static bool read_constant(struct live_space *live, const struct mapping *mapping, uint64_t address,
                          void *buffer, size_t size)
{
    uint64_t start = address & -(uint64_t)PIECE;
    if (mapping->writable || mapping->shared || !mapping_is_file(mapping) ||
        size >= PIECE - (address - start))
        return false;
    size_t place = start / PIECE % PIECES;
    if (live->piece_starts[place] != start) {
        bool is_read =
            remote_read_gently(&live->remote, start, live->pieces[place], PIECE) == PIECE;
        live->piece_starts[place] = is_read ? start : 0;
    }
    if (live->piece_starts[place])
        memcpy(buffer, live->pieces[place] + (address - start), size);
    return live->piece_starts[place];
}

static size_t read_memory(struct space *space, uint64_t address, void *buffer, size_t size)
{
    const struct mapping *mapping = maps_find(&space->maps, address);
    if (!mapping)
        return 0;
    if (read_constant((struct live_space *)space, mapping, address, buffer, size))
        return size;
    size_t got = shared_files_read(shared_of(space), mapping, address, buffer, size);
    // A shared mapping may be a device's, which the `mem` file would read too.
    if (!got && !(mapping->shared && mapping->readable))
        got = remote_read_gently(remote_of(space), address, buffer, size);
    return got || !mapping->readable ? got : remote_read(remote_of(space), address, buffer, size);
}

static size_t read_exclusive(struct space *space, uint64_t address, void *buffer, size_t size)
{
    return remote_read(remote_of(space), address, buffer, size);
}

static uint8_t state_of(uint64_t entry, const struct mapping *mapping)
{
    bool written =
        entry & (ENTRY_PRESENT | ENTRY_SWAPPED) && (mapping->shared || !(entry & ENTRY_OF_FILE));
    return (entry & ENTRY_PRESENT ? PAGE_RESIDENT : 0) | (written ? PAGE_WRITTEN : 0) |
           (entry & (ENTRY_EXCLUSIVE | ENTRY_SWAPPED) ? PAGE_UNSHARED : 0) |
           (entry & ENTRY_EXCLUSIVE && entry & ENTRY_PRESENT ? PAGE_EXCLUSIVE : 0);
}

// A page about which the kernel will not tell may hold anything.
static void page_states(struct space *space, const struct mapping *mapping, uint64_t start,
                        size_t count, uint8_t *states)
{
    uint64_t entries[ENTRIES_AT_ONCE];
    for (size_t done = 0, part; done < count; done += part) {
        part = MIN(count - done, ENTRIES_AT_ONCE);
        ssize_t got = pread(remote_of(space)->pages_fd, entries, part * sizeof *entries,
                            (off_t)((start / space->page_size + done) * sizeof *entries));
        size_t known = got > 0 ? (size_t)got / sizeof *entries : 0;
        for (size_t i = 0; i < part; i++)
            states[done + i] = i < known ? state_of(entries[i], mapping)
                                         : PAGE_RESIDENT | PAGE_WRITTEN | PAGE_UNSHARED;
    }
    shared_files_mark(shared_of(space), space, remote_of(space)->pid, mapping, start, count,
                      states);
}

static struct symbol_file *open_file(struct space *space, const struct mapping *mapping)
{
    return files_open_mapped(remote_of(space), mapping,
                             &(struct symbol_request){.path = mapping->path});
}

static bool is_gone(struct space *space)
{
    return remote_is_gone(remote_of(space));
}

static void free_space(struct space *space)
{
    shared_files_close(shared_of(space));
    free(((struct live_space *)space)->pieces);
    free(space);
}

struct space *live_space_new(const struct remote *remote, struct maps maps)
{
    static const struct space_kind kind = {read_memory, page_states, open_file,
                                           is_gone,     free_space,  read_exclusive};
    struct live_space *live = xmalloc(sizeof *live);
    *live = (struct live_space){.space = {.kind = &kind,
                                          .maps = maps,
                                          .lineage = remote->lineage,
                                          .page_size = (uint64_t)getpagesize()},
                                .remote = *remote,
                                .pieces = xmalloc((size_t)PIECES * PIECE)};
    return &live->space;
}
