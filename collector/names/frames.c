#include "collector/names/frames.h"

#include "collector/names/modules.h"
#include "collector/names/perf_name.h"
#include "collector/store/names.h"
#include "collector/store/store.h"
#include "common/hash.h"
#include "common/map.h"
#include "common/memory.h"
#include "common/symbols/demangle.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_INLINED = 64
};

struct frame {
    uint64_t address;
    char *symbol; // of an entry point or generated code
    uint32_t module;
    bool stored;
};

static VECTOR(struct frame) frames;
static pthread_mutex_t moving = PTHREAD_MUTEX_INITIALIZER; // the frames, for frames_file
static struct map by_place, by_key;

static uint32_t add(struct frame frame)
{
    pthread_mutex_lock(&moving);
    VECTOR_PUSH(&frames, frame);
    pthread_mutex_unlock(&moving);
    return (uint32_t)frames.count;
}

uint32_t frames_in_module(uint32_t module, uint64_t address)
{
    uint64_t *id = map_slot(&by_place, (uint64_t)module << 40 ^ address);
    if (!*id) {
        *id = add((struct frame){.address = address, .module = module});
        modules_expect_frame(module, address);
    }
    return (uint32_t)*id;
}

void frames_add_entry_point(const char *symbol)
{
    uint64_t *id = map_slot(&by_key, hash_bytes(symbol, strlen(symbol)));
    if (!*id)
        *id = add((struct frame){.symbol = xstrdup(symbol), .module = modules_library()});
}

uint32_t frames_entry_point(uint64_t key)
{
    return (uint32_t)map_get(&by_key, key);
}

uint32_t frames_add_generated(uint64_t address)
{
    return add((struct frame){.address = address});
}

static void store_symbol(uint32_t id, const char *symbol)
{
    char *copy = is_mangled(symbol) ? demangle(symbol) : xstrdup(symbol);
    struct symbol_name name = {.function = copy, .symbol = symbol};
    size_t length = strcspn(symbol, "(");
    if (frames_module(id) && symbol[length]) // an entry point such as "realloc(NULL)"
        copy[length] = '\0';
    else if (!is_mangled(symbol))
        name = perf_name_split(copy);
    store_frame_name(id, 0, name);
    free(copy);
}

void frames_name_generated(uint32_t id, const char *name)
{
    struct frame *frame = &frames.items[id - 1];
    frame->symbol = xstrdup(name);
    if (frame->stored)
        store_symbol(id, name);
}

struct symbol_file *frames_file(uint32_t id, uint64_t *address, bool *standard)
{
    pthread_mutex_lock(&moving);
    uint32_t module = frames.items[id - 1].module;
    *address = frames.items[id - 1].address;
    pthread_mutex_unlock(&moving);
    *standard = module && modules_is_standard(module);
    return module ? modules_file(module) : NULL;
}

uint32_t frames_module(uint32_t id)
{
    return frames.items[id - 1].module;
}

const char *frames_generated_name(uint32_t id)
{
    return frames_module(id) ? NULL : frames.items[id - 1].symbol;
}

struct place {
    uint32_t frame, module;
    uint64_t address;
};

static void store_names(const void *data)
{
    const struct place *place = data;
    struct symbol_file *file = modules_file(place->module);
    struct symbol_name names[MAX_INLINED];
    size_t count = file ? symbol_file_code(file, place->address, names, MAX_INLINED) : 0;
    for (size_t level = 0; level < count; level++)
        store_frame_name(place->frame, level, names[level]);
}

uint32_t frames_store(uint32_t id)
{
    struct frame *frame = &frames.items[id - 1];
    if (frame->stored)
        return id;
    frame->stored = true;
    store_frame(id, frame->module, frame->address);
    if (frame->module)
        modules_store(frame->module);
    if (frame->symbol)
        store_symbol(id, frame->symbol);
    else if (frame->module)
        store_later(store_names, &(struct place){id, frame->module, frame->address},
                    sizeof(struct place));
    return id;
}
