#include "collector/names/files.h"

#include "common/hash.h"
#include "common/map.h"
#include "common/memory.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>

static pthread_mutex_t files_lock = PTHREAD_MUTEX_INITIALIZER;
static struct map files; // by what the file system says of them, with and without a build id

struct symbol_file *files_open(const struct symbol_request *request)
{
    struct stat status;
    if (stat(request->open_path ? request->open_path : request->path, &status) ||
        !S_ISREG(status.st_mode))
        return NULL;
    uint64_t any = hash_pair(hash_pair(status.st_dev, status.st_ino),
                             hash_bytes(&status.st_mtim, sizeof status.st_mtim));
    uint64_t key = any;
    if (request->build_id_size)
        key = hash_pair(any, hash_bytes(request->build_id, request->build_id_size));
    pthread_mutex_lock(&files_lock);
    struct symbol_file *file = (struct symbol_file *)map_get(&files, key);
    if (!file && (file = symbol_file_open(request))) {
        *map_slot(&files, key) = (uintptr_t)file;
        *map_slot(&files, any) = (uintptr_t)file;
    }
    pthread_mutex_unlock(&files_lock);
    return file;
}

struct symbol_file *files_open_mapped(const struct remote *remote, const struct mapping *mapping,
                                      const struct symbol_request *request)
{
    // Another file may have taken a deleted one's name; only a build id would tell.
    bool by_name = !mapping->deleted || request->build_id_size;
    char *places[] = {
        by_name ? xformat("/proc/%d/root%s", remote->pid, mapping->path) : NULL,
        xformat("/proc/%d/map_files/%" PRIx64 "-%" PRIx64, remote->pid, mapping->start,
                mapping->end),
        by_name ? xstrdup(mapping->path) : NULL,
    };
    struct symbol_request attempt = *request;
    struct symbol_file *file = NULL;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        attempt.open_path = places[i];
        if (!file && places[i])
            file = files_open(&attempt);
        free(places[i]);
    }
    return file;
}
