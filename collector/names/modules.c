#include "collector/names/modules.h"

#include "collector/names/files.h"
#include "collector/names/plugins.h"
#include "collector/names/warming.h"
#include "collector/space/maps.h"
#include "collector/store/names.h"
#include "collector/store/store.h"
#include "common/map.h"
#include "common/standard.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct module {
    char *name, *path;
    char *loaded_as; // until it has been copied; or NULL
    struct message_module head;
    struct symbol_file *file;
    bool sought; // a debug file, for want of the file itself
    bool is_library, is_standard;
};

// The lock is for the list, and for each module's file.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static VECTOR(struct module) modules; // an id is a place here plus one
static struct map by_identity;

static struct symbol_request request_for(const struct module *module, const char *path)
{
    return (struct symbol_request){.path = path,
                                   .build_id = module->head.build_id,
                                   .build_id_size = module->head.build_id_size};
}

static void adopt(struct module *module, struct symbol_file *file, const char *path)
{
    if (!file)
        return;
    module->file = file;
    char *copy = xstrdup(path);
    free(module->path);
    module->path = copy;
}

// The file that is mapped there now. Without a build id, a name has to vouch for it, since the
// module may have been closed already and another loaded in its place.
static void open_mapped(struct module *module, struct remote *remote, bool is_program)
{
    struct maps maps = maps_read(remote->maps_fd);
    const struct mapping *mapping = maps_find(&maps, module->head.span.start);
    if (mapping && mapping_is_file(mapping) &&
        (module->head.build_id_size || is_program ||
         strcmp(basename(mapping->path), basename(module->path)) == 0)) {
        struct symbol_request request = request_for(module, mapping->path);
        adopt(module, files_open_mapped(remote, mapping, &request), mapping->path);
    }
    maps_free(&maps);
}

static void open_file(struct module *module, struct remote *remote, bool is_program)
{
    open_mapped(module, remote, is_program);
    struct symbol_request held = request_for(module, module->loaded_as);
    if (!module->file)
        module->file = plugins_open(&held);
    struct symbol_request request = request_for(module, module->path);
    if (!module->file)
        module->file = files_open(&request);
    if (module->file)
        warming_add_file(module->file);
}

static uint32_t add(struct module module)
{
    module.is_standard = standard_module(module.path);
    pthread_mutex_lock(&lock);
    VECTOR_PUSH(&modules, module);
    uint32_t id = (uint32_t)modules.count;
    pthread_mutex_unlock(&lock);
    return id;
}

uint32_t modules_add(const struct message_module *head, const char *name, struct remote *remote)
{
    uint32_t id = (uint32_t)map_get(&by_identity, head->identity);
    if (id)
        return id;
    const char *path = *name ? name : remote->executable;
    struct module module = {.loaded_as = xstrdup(path), .head = *head};
    // Such a path would lead to a descriptor of our own.
    if (strncmp(path, "/proc/self/", strlen("/proc/self/")) != 0 &&
        strncmp(path, "/dev/fd/", strlen("/dev/fd/")) != 0)
        module.path = realpath(path, NULL);
    if (!module.path)
        module.path = xstrdup(path);
    if (module.head.build_id_size > sizeof head->build_id)
        module.head.build_id_size = 0;
    open_file(&module, remote, !*name);
    module.name = xstrdup(basename(*name ? name : module.path));
    return (uint32_t)(*map_slot(&by_identity, head->identity) = add(module));
}

uint32_t modules_add_file(struct symbol_file *file, const char *path, const uint8_t *build_id,
                          size_t build_id_size)
{
    struct module module = {.name = xstrdup(basename(path)), .path = xstrdup(path), .file = file};
    module.head.build_id_size = build_id_size <= sizeof module.head.build_id ? build_id_size : 0;
    memcpy(module.head.build_id, build_id, module.head.build_id_size);
    return add(module);
}

void modules_keep_copy(const char *path)
{
    for (size_t i = 0; i < modules.count; i++) {
        struct module *module = &modules.items[i];
        if (!module->loaded_as || strcmp(module->loaded_as, path) != 0)
            continue;
        struct symbol_request request = request_for(module, path);
        struct symbol_file *copy = plugins_open_copy(&request);
        pthread_mutex_lock(&lock);
        module->file = copy ? copy : module->file;
        free(module->loaded_as);
        module->loaded_as = NULL;
        pthread_mutex_unlock(&lock);
    }
}

uint32_t modules_library(void)
{
    static uint32_t id;
    if (!id)
        id = add((struct module){
            .name = xstrdup("libmi.so"), .path = xstrdup("libmi.so"), .is_library = true});
    return id;
}

static struct module module_at(uint32_t id)
{
    pthread_mutex_lock(&lock);
    struct module module = modules.items[id - 1];
    pthread_mutex_unlock(&lock);
    return module;
}

struct symbol_file *modules_file(uint32_t id)
{
    struct module module = module_at(id);
    if (module.file || module.sought || !module.head.build_id_size)
        return module.file;
    static pthread_mutex_t seeking = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&seeking);
    if (!module_at(id).sought) {
        struct symbol_request request = request_for(&module, module.path);
        struct symbol_file *file = symbol_file_open(&request);
        pthread_mutex_lock(&lock);
        modules.items[id - 1].file = file;
        modules.items[id - 1].sought = true;
        pthread_mutex_unlock(&lock);
    }
    pthread_mutex_unlock(&seeking);
    return module_at(id).file;
}

void modules_expect_frame(uint32_t id, uint64_t address)
{
    struct module module = module_at(id);
    if (module.file)
        warming_add_code(module.file, address, !module.is_standard);
}

bool modules_is_standard(uint32_t id)
{
    return module_at(id).is_standard;
}

static void store_row(const void *data)
{
    uint32_t id = *(const uint32_t *)data;
    struct symbol_file *file = modules_file(id);
    struct module module = module_at(id);
    struct symbol_request request = request_for(&module, module.path);
    enum symbol_quality quality = file ? symbol_file_quality(file) : SYMBOLS_NONE;
    store_module(id, module.name, &request, module.is_library ? SYMBOLS_TABLE : quality);
}

void modules_store(uint32_t id)
{
    static struct map stored;
    if (!(*map_slot(&stored, id))++)
        store_later(store_row, &id, sizeof id);
}
