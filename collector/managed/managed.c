#include "collector/managed/managed.h"

#include "collector/names/stacks.h"
#include "collector/run.h"
#include "collector/store/store.h"

static const double NANOSECOND = 1e-9;

static bool any_loaded;

static void add_event(struct managed *managed, const struct record *record)
{
    // A process in another time namespace has another clock.
    double seconds = (double)record->address * NANOSECOND - run.started, now = run_seconds();
    uint64_t pause = record->name / EVENT_KIND_COUNT;
    series_add(&managed->events[record->name % EVENT_KIND_COUNT],
               seconds >= 0 && seconds <= now ? seconds : now, (double)pause * NANOSECOND,
               record->size);
}

static void end_walk(struct managed *managed, uint32_t ticket, bool whole, uint64_t pause)
{
    managed->arriving.pause = (double)pause * NANOSECOND;
    managed->answered_ticket = ticket;
    managed->walking = false;
    if (whole && !managed->arriving.too_large) {
        struct walk older = managed->latest;
        managed->latest = managed->arriving;
        managed->arriving = older;
        managed->latest_ticket = ticket;
    }
    walk_free(&managed->arriving);
}

static void apply_to_walk(struct managed *managed, const struct record *record)
{
    struct walk *walk = &managed->arriving;
    managed->progress++;
    switch (record_type(record)) {
    case RECORD_WALK_BEGIN:
        walk_free(walk);
        managed->walking = true;
        break;
    case RECORD_WALK_ROOT:
        walk_add_root(walk, &managed->areas, record->address, record->size);
        break;
    case RECORD_WALK_OBJECT:
        walk_add_object(walk, record->address, record_block_size(record),
                        class_number(&managed->classes, record->name));
        break;
    case RECORD_WALK_REFERENCES:
        walk_add_reference(walk, record->address);
        walk_add_reference(walk, record->size);
        walk_add_reference(walk, record->name);
        break;
    default:
        end_walk(managed, (uint32_t)record->address, record->size, record->name);
    }
}

static bool add_allocation(struct managed *managed, const struct record *record)
{
    uint32_t site = stacks_site(record->name);
    if (site)
        allocations_add(&managed->allocations, class_number(&managed->classes, record->address),
                        site, record->size);
    return site;
}

bool managed_apply(struct managed *managed, const struct record *record)
{
    enum record_type type = record_type(record);
    if (type == RECORD_MANAGED_RUNTIME) {
        managed->loaded = any_loaded = true;
        managed->walkable = record->address == RUNTIME_WALKABLE;
    }
    if (!managed->loaded)
        return true;
    if (type == RECORD_MANAGED_ALLOCATE)
        return add_allocation(managed, record);
    if (type >= RECORD_WALK_BEGIN)
        apply_to_walk(managed, record);
    else if (type == RECORD_MANAGED_EVENT)
        add_event(managed, record);
    else if (type == RECORD_MANAGED_AREA_GONE)
        areas_remove(&managed->areas, record->address);
    else if (type == RECORD_MANAGED_SIGNAL)
        managed->signals++;
    return true;
}

void managed_take_name(struct managed *managed, enum message_kind kind,
                       const struct message_managed_name *head, const char *name)
{
    struct class_names *classes = &managed->classes;
    if (kind == MESSAGE_MANAGED_CLASS)
        class_names_add(classes, head->key, name);
    else if (kind == MESSAGE_MANAGED_THREAD)
        areas_name_thread(&managed->areas, head->key, name);
    else
        areas_name_field(&managed->areas, head->key,
                         class_name(classes, class_number(classes, head->class)), name);
}

void managed_store_progress(struct managed *managed, uint32_t process_id)
{
    for (enum managed_event kind = 0; kind < EVENT_KIND_COUNT; kind++)
        series_store(&managed->events[kind], kind, process_id);
    allocations_store(&managed->allocations, &managed->classes, process_id);
}

void managed_note_absence(void)
{
    if (run.options.managed && !any_loaded)
        STORE("INSERT INTO notes SELECT id, 'warning', ? FROM processes ORDER BY id LIMIT 1",
              text("--managed had no effect, since the program never loaded Mono"));
}

void managed_free(struct managed *managed)
{
    class_names_free(&managed->classes);
    areas_free(&managed->areas);
    allocations_free(&managed->allocations);
    for (enum managed_event kind = 0; kind < EVENT_KIND_COUNT; kind++)
        series_free(&managed->events[kind]);
    walk_free(&managed->arriving);
    walk_free(&managed->latest);
}
