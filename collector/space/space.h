// An address space to read: a stopped process, a frozen copy of one, a core file, or bytes.
// One thread at a time uses it.
#ifndef COLLECTOR_SPACE_SPACE_H
#define COLLECTOR_SPACE_SPACE_H

#include "collector/space/maps.h"

enum page_state {
    PAGE_RESIDENT = 1,
    // It may hold what the program wrote. Other pages are untouched, or a file's unchanged ones.
    PAGE_WRITTEN = 2,
    // It may have been written since the last fork. Only a live process tells.
    PAGE_UNSHARED = 4,
    // It is certain that no other process has it.
    PAGE_EXCLUSIVE = 8,
};

struct space;
struct symbol_file;

struct space_kind {
    // Returns how many bytes it could read from the start, whatever the pages' protection.
    size_t (*read)(struct space *space, uint64_t address, void *buffer, size_t size);
    // Gives the flags of enum page_state for `count` pages of the mapping, from `start` on.
    void (*page_states)(struct space *space, const struct mapping *mapping, uint64_t start,
                        size_t count, uint8_t *states);
    // The ELF file whose first mapping this is, or NULL. It stays open for good.
    struct symbol_file *(*open_file)(struct space *space, const struct mapping *mapping);
    // Whether the memory has gone away, so that earlier reads may have failed for that reason.
    bool (*is_gone)(struct space *space);
    // Frees all but the maps.
    void (*free)(struct space *space);
    // A quicker `read`, for readable private pages that are all PAGE_EXCLUSIVE. It may be NULL.
    size_t (*read_exclusive)(struct space *space, uint64_t address, void *buffer, size_t size);
};

// Each kind has this as the first member of a struct of its own.
struct space {
    const struct space_kind *kind;
    struct maps maps; // owned
    uint64_t page_size;
    uint32_t lineage;             // the same for a program and its forks; zero if it is not known
    uint64_t unread_shared_bytes; // may hold what the program wrote, yet were not given as written
};

static inline size_t space_read(struct space *space, uint64_t address, void *buffer, size_t size)
{
    return space->kind->read(space, address, buffer, size);
}

static inline size_t space_read_exclusive(struct space *space, uint64_t address, void *buffer,
                                          size_t size)
{
    size_t count =
        space->kind->read_exclusive ? space->kind->read_exclusive(space, address, buffer, size) : 0;
    return count ? count : space_read(space, address, buffer, size);
}

// Zero if it cannot be read.
static inline uint64_t space_word(struct space *space, uint64_t address)
{
    uint64_t word;
    return space_read(space, address, &word, sizeof word) == sizeof word ? word : 0;
}

// `space` may be NULL.
static inline void space_free(struct space *space)
{
    if (!space)
        return;
    maps_free(&space->maps);
    space->kind->free(space);
}

#endif
