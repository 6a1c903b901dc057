#include "collector/space/bytes.h"

#include "collector/heap/ranges.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

struct bytes_space {
    struct space space;
    struct ranges arrays; // each value is a pointer, which it owns
    struct space *under;
};

static size_t read_memory(struct space *space, uint64_t address, void *buffer, size_t size)
{
    const struct bytes_space *self = (struct bytes_space *)space;
    size_t done = 0;
    for (size_t part = 1; part && done < size; done += part) {
        uint64_t at = address + done;
        const struct range *array = ranges_next(&self->arrays, at);
        if (array && array->start <= at) {
            part = MIN(size - done, array->end - at);
            memcpy((char *)buffer + done, (const char *)array->value + (at - array->start), part);
        } else {
            part = array ? MIN(size - done, array->start - at) : size - done;
            part = self->under ? space_read(self->under, at, (char *)buffer + done, part) : 0;
        }
    }
    return done;
}

static void page_states(struct space *space, const struct mapping *mapping, uint64_t start,
                        size_t count, uint8_t *states)
{
    const struct bytes_space *self = (struct bytes_space *)space;
    if (self->under && maps_find(&self->under->maps, start))
        self->under->kind->page_states(self->under, mapping, start, count, states);
    else
        memset(states, 0, count);
    uint64_t end = start + count * space->page_size;
    RANGES_EACH_IN (array, &self->arrays, start, end) {
        uint64_t from = MAX(array->start, start), to = MIN(array->end, end);
        memset(states + (from - start) / space->page_size, PAGE_RESIDENT | PAGE_WRITTEN,
               (to - from) / space->page_size);
    }
}

static struct symbol_file *open_file(struct space *space, const struct mapping *mapping)
{
    struct space *under = ((struct bytes_space *)space)->under;
    return under ? under->kind->open_file(under, mapping) : NULL;
}

static bool is_gone(struct space *space)
{
    struct space *under = ((struct bytes_space *)space)->under;
    return under && under->kind->is_gone(under);
}

static void free_space(struct space *space)
{
    struct bytes_space *self = (struct bytes_space *)space;
    RANGES_EACH (array, &self->arrays)
        free((void *)array->value);
    ranges_free(&self->arrays);
    space_free(self->under);
    free(self);
}

struct space *bytes_space_new(struct maps maps, struct space *under)
{
    static const struct space_kind kind = {read_memory, page_states, open_file,
                                           is_gone,     free_space,  NULL};
    struct bytes_space *self = xmalloc(sizeof *self);
    *self = (struct bytes_space){
        .space = {.kind = &kind, .maps = maps, .page_size = (uint64_t)getpagesize()},
        .under = under};
    return &self->space;
}

void bytes_space_cover(struct space *space, struct space *under)
{
    ((struct bytes_space *)space)->under = under;
}

void *bytes_space_add(struct space *space, uint64_t start, size_t size)
{
    void *bytes = xcalloc(size, 1);
    ranges_set(&((struct bytes_space *)space)->arrays, start, start + size, (uintptr_t)bytes);
    return bytes;
}
