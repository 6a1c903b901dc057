#include "collector/space/window.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    WINDOW_SIZE = 256 << 10,
    GROWTH = 4,
    PAGES_AT_ONCE = 4096,
};

void window_open(struct window *window, struct space *space)
{
    *window = (struct window){.space = space,
                              .maps = &space->maps,
                              .page_size = space->page_size,
                              .bytes = xmalloc(WINDOW_SIZE),
                              .pages = xmalloc(PAGES_AT_ONCE)};
}

void window_close(struct window *window)
{
    free(window->bytes);
    free(window->pages);
    *window = (struct window){0};
}

static uint8_t page_state(struct window *window, const struct mapping *mapping, uint64_t page)
{
    if (page < window->pages_start || page >= window->pages_end) {
        uint64_t count = (mapping->end - page) / window->page_size;
        count = count < PAGES_AT_ONCE ? count : PAGES_AT_ONCE;
        window->space->kind->page_states(window->space, mapping, page, count, window->pages);
        window->pages_start = page;
        window->pages_end = page + count * window->page_size;
    }
    return window->pages[(page - window->pages_start) >> __builtin_ctzll(window->page_size)];
}

bool window_reads_page(const struct window *window, const struct mapping *mapping, uint8_t state)
{
    uint8_t needed = PAGE_WRITTEN | (window->skips_shared && !mapping->shared ? PAGE_UNSHARED : 0);
    return (state & needed) == needed;
}

static bool may_hold_pointers(struct window *window, const struct mapping *mapping, uint64_t page)
{
    return mapping_is_small_shared(mapping) ||
           window_reads_page(window, mapping, page_state(window, mapping, page));
}

void window_hide(struct window *window, const struct ranges *hidden)
{
    window->hidden = hidden;
    window->start = window->end = 0;
}

static void blank_hidden(struct window *window)
{
    const struct ranges *hidden = window->hidden;
    for (const struct range *at = ranges_next(hidden, window->start); at && at->start < window->end;
         at = ranges_next(hidden, at->end)) {
        uint64_t start = MAX(at->start, window->start);
        memset(window->bytes + (start - window->start), 0, MIN(at->end, window->end) - start);
    }
}

void window_move(struct window *window, uint64_t address)
{
    const struct mapping *mapping = maps_from(window->maps, address);
    window->start = address & -window->page_size;
    // As with a file, reading ahead pays only for as long as all of it is used.
    window->ahead = window->start == window->end
                        ? MIN(MAX(GROWTH * window->ahead, window->page_size), WINDOW_SIZE)
                        : window->page_size;
    window->readable = false;
    if (!mapping || mapping->start > address || !mapping_is_scanned(mapping)) {
        window->end = !mapping                   ? UINT64_MAX
                      : mapping->start > address ? mapping->start
                                                 : mapping->end;
        return;
    }
    window->readable = may_hold_pointers(window, mapping, window->start);
    uint64_t limit = window->readable ? window->ahead : PAGES_AT_ONCE * window->page_size;
    bool is_own = window->readable && !mapping->shared && mapping->readable;
    window->end = window->start;
    do {
        is_own = is_own && page_state(window, mapping, window->end) & PAGE_EXCLUSIVE;
        window->end += window->page_size;
    } while (window->end < mapping->end && window->end - window->start < limit &&
             may_hold_pointers(window, mapping, window->end) == window->readable);
    if (!window->readable)
        return;
    size_t size = (is_own ? space_read_exclusive : space_read)(
        window->space, window->start, window->bytes, window->end - window->start);
    window->readable = size >= window->page_size;
    window->end =
        window->start + (window->readable ? size & -window->page_size : window->page_size);
    if (window->hidden)
        blank_hidden(window);
}
