// Reading an address space in bulk, in rising order of address. Pages that cannot hold a
// pointer are not read: reserved ones, those never touched, and a file's unchanged ones.
#ifndef COLLECTOR_SPACE_WINDOW_H
#define COLLECTOR_SPACE_WINDOW_H

#include "collector/heap/ranges.h"
#include "collector/space/space.h"

struct window {
    struct space *space;
    const struct maps *maps;
    uint64_t page_size;
    uint64_t start, end; // what the last look found to be all readable, or all to be skipped
    bool readable;
    char *bytes;
    uint64_t pages_start, pages_end;
    uint8_t *pages; // the states of those
    const struct ranges *hidden;
    uint64_t ahead;    // how much the next move reads if it goes on from `end`
    bool skips_shared; // private pages that a fork still shares are not read either
};

void window_open(struct window *window, struct space *space);
void window_close(struct window *window);

// Whether it reads a page of that mapping whose PAGE_ bits are `state`.
bool window_reads_page(const struct window *window, const struct mapping *mapping, uint8_t state);

// From now on those ranges read as zeros. They are borrowed.
void window_hide(struct window *window, const struct ranges *hidden);

// Moves the window to hold `address`.
void window_move(struct window *window, uint64_t address);

// Returns the memory at `address`, or NULL if it is to be skipped. Either holds up to window->end.
static inline const char *window_view(struct window *window, uint64_t address)
{
    if (address - window->start >= window->end - window->start)
        window_move(window, address);
    return window->readable ? window->bytes + (address - window->start) : NULL;
}

#endif
