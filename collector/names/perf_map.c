#include "collector/names/perf_map.h"

#include "common/hash.h"
#include "common/memory.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <search.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TAIL_SIZE = 256
};

struct span {
    uint64_t start, end;
};

struct code {
    struct span span;
    char name[];
};

struct perf_map {
    void *entries;      // a tsearch tree; they never overlap
    off_t consumed;     // bytes of the file that have been read
    uint64_t tail_hash; // of the last of those bytes
};

// Spans that overlap compare equal, so a search finds some entry that is in the way.
static int compare_spans(const void *left, const void *right)
{
    const struct span *a = left, *b = right;
    if (a->start >= b->end)
        return 1;
    return a->end <= b->start ? -1 : 0;
}

static struct code *overlapping(struct perf_map *map, struct span span)
{
    struct code **node = (struct code **)tfind(&span, &map->entries, compare_spans);
    return node ? *node : NULL;
}

static void insert(struct perf_map *map, uint64_t start, uint64_t end, const char *name)
{
    if (start >= end)
        return;
    size_t size = strlen(name) + 1;
    struct code *entry = xmalloc(sizeof *entry + size);
    entry->span = (struct span){start, end};
    memcpy(entry->name, name, size);
    if (!tsearch(entry, &map->entries, compare_spans))
        free(entry);
}

struct perf_map *perf_map_new(void)
{
    return xcalloc(1, sizeof(struct perf_map));
}

void perf_map_free(struct perf_map *map)
{
    if (map)
        tdestroy(map->entries, free);
    free(map);
}

void perf_map_add(struct perf_map *map, uint64_t start, uint64_t size, const char *name)
{
    struct span span = {start, start + size};
    if (span.end <= span.start)
        return;
    for (struct code *old; (old = overlapping(map, span));) {
        tdelete(old, &map->entries, compare_spans);
        insert(map, old->span.start, span.start, old->name);
        insert(map, span.end, old->span.end, old->name);
        free(old);
    }
    insert(map, span.start, span.end, name);
}

const char *perf_map_find(struct perf_map *map, uint64_t address)
{
    struct code *entry = overlapping(map, (struct span){address, address + 1});
    return entry ? entry->name : NULL;
}

// Reads a hexadecimal number, with or without 0x, and the blanks that must follow it.
static bool take_number(char **cursor, uint64_t *number)
{
    if (!isxdigit((unsigned char)**cursor))
        return false;
    errno = 0;
    *number = strtoull(*cursor, cursor, 16);
    size_t blanks = strspn(*cursor, " \t");
    *cursor += blanks;
    return blanks && !errno;
}

// A line is "START SIZE name".
static void add_line(struct perf_map *map, char *line, size_t length)
{
    if (memchr(line, 0, length))
        return;
    while (length && isspace((unsigned char)line[length - 1]))
        line[--length] = 0;
    uint64_t start, size;
    if (take_number(&line, &start) && take_number(&line, &size))
        perf_map_add(map, start, size, line);
}

// Inode numbers are reused and a truncated file may have grown back, so content tells files apart.
static uint64_t hash_before(int descriptor, off_t offset)
{
    char tail[TAIL_SIZE];
    off_t size = offset < TAIL_SIZE ? offset : TAIL_SIZE;
    ssize_t got = pread(descriptor, tail, size, offset - size);
    return got == size ? hash_bytes(tail, size) : 0;
}

static void read_new_lines(struct perf_map *map, FILE *stream)
{
    if (hash_before(fileno(stream), map->consumed) != map->tail_hash)
        map->consumed = 0;
    if (fseeko(stream, map->consumed, SEEK_SET) != 0)
        return;
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length;
    while ((length = getline(&line, &capacity, stream)) > 0 && line[length - 1] == '\n') {
        map->consumed += length;
        add_line(map, line, length);
    }
    free(line);
    map->tail_hash = hash_before(fileno(stream), map->consumed);
}

void perf_map_read(struct perf_map *map, const char *path, uid_t owner)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0)
        return;
    struct stat status;
    FILE *stream = NULL;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == owner)
        stream = fdopen(descriptor, "r");
    if (!stream) {
        close(descriptor);
        return;
    }
    read_new_lines(map, stream);
    fclose(stream);
}
