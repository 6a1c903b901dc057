#include "collector/names/warming.h"

#include "collector/run.h"
#include "collector/types/types.h"
#include "common/memory.h"
#include "common/symbols/debug_info.h"

#include <pthread.h>

enum {
    MOST_PLACES = 1 << 14
};

static const double MOST_SECONDS = 0.5;

struct chore {
    struct symbol_file *file;
    uint64_t address;
    bool has_types;
};

struct chores {
    VECTOR(struct chore) list;
    size_t done;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct chores files, places;
static bool is_running, is_at_leisure;
static double seconds_spent; // on places

static struct chores *due_chores(void)
{
    if (files.done < files.list.count)
        return &files;
    return is_at_leisure && seconds_spent < MOST_SECONDS && places.done < places.list.count
               ? &places
               : NULL;
}

static double warm_place(struct chore chore)
{
    double began = run_seconds();
    const struct debug_info *info = symbol_file_lock(chore.file);
    bool is_small = info && debug_info_is_small(info);
    symbol_file_unlock(chore.file);
    if (is_small)
        symbol_file_code(chore.file, chore.address, &(struct symbol_name){0}, 1);
    if (is_small && chore.has_types)
        types_prepare(chore.file);
    return run_seconds() - began;
}

static void *work(void *unused)
{
    pthread_mutex_lock(&lock);
    for (struct chores *due; (due = due_chores());) {
        struct chore chore = due->list.items[due->done++];
        pthread_mutex_unlock(&lock);
        double seconds = 0;
        if (due == &files)
            symbol_file_warm_up(chore.file);
        else
            seconds = warm_place(chore);
        pthread_mutex_lock(&lock);
        seconds_spent += seconds;
    }
    is_running = false;
    pthread_mutex_unlock(&lock);
    return unused;
}

static void start_if_due(void)
{
    pthread_t thread;
    if (!is_running && due_chores() && pthread_create(&thread, NULL, work, NULL) == 0) {
        pthread_detach(thread);
        is_running = true;
    }
}

void warming_add_file(struct symbol_file *file)
{
    pthread_mutex_lock(&lock);
    VECTOR_PUSH(&files.list, (struct chore){.file = file});
    start_if_due();
    pthread_mutex_unlock(&lock);
}

void warming_add_code(struct symbol_file *file, uint64_t address, bool has_types)
{
    pthread_mutex_lock(&lock);
    if (places.list.count < MOST_PLACES)
        VECTOR_PUSH(&places.list, (struct chore){file, address, has_types});
    pthread_mutex_unlock(&lock);
}

void warming_set_leisure(bool has_leisure)
{
    pthread_mutex_lock(&lock);
    is_at_leisure = has_leisure;
    start_if_due();
    pthread_mutex_unlock(&lock);
}
