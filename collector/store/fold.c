#include "collector/store/fold.h"

#include "collector/store/connection.h"
#include "collector/store/tables.h"
#include "common/database/format.h"
#include "common/hash.h"
#include "common/map.h"

#include <stdlib.h>

enum {
    REMEMBERED = 1 << 15 // at least this many of the latest folded processes
};

static struct map folded_into[2]; // the latest first
static int64_t last_seen_id;

bool fold_find_next(int64_t after, struct foldable *found)
{
    numbers row = SELECT(
        "SELECT id, reason IS NULL AND ending != 'signal' AND "
        "  (SELECT count(*) FROM shots WHERE process_id = processes.id) <= 1, "
        "parent_id, forked, substr(command, 1, instr(command, x'00')), ending, code, reason, mode, "
        "(SELECT group_concat(frame_id) FROM crash_frames WHERE process_id = processes.id), "
        "(SELECT scanned || omits_inherited || " SQL_SHOT_IS_GLANCE
        " || coalesce(caveat, '') FROM shots "
        "  WHERE process_id = processes.id AND ending != 'exec' ORDER BY number DESC) "
        "FROM processes WHERE id > ? AND ending IS NOT NULL AND parent_id IS NOT NULL "
        "ORDER BY id LIMIT 1",
        integer(after));
    if (row.count)
        *found = (struct foldable){row.items[0],
                                   hash_bytes(row.items + 2, (row.count - 2) * sizeof *row.items),
                                   row.items[1]};
    free(row.items);
    return row.count;
}

void fold_delete_shot(int64_t id)
{
    tables_delete_rows("shot_id", id);
    STORE("DELETE FROM shots WHERE id = ?", integer(id));
}

// Blocks that are live at an exec are not leaks.
static int64_t shot_that_counts(int64_t process)
{
    return NUMBER("SELECT shots.id FROM shots JOIN processes ON processes.id = process_id "
                  "WHERE process_id = ? AND ending != 'exec' ORDER BY number DESC LIMIT 1",
                  integer(process));
}

static void delete_other_shots(int64_t process, int64_t kept)
{
    numbers shots = SELECT("SELECT id FROM shots WHERE process_id = ? AND id != ?",
                           integer(process), integer(kept));
    for (size_t i = 0; i < shots.count; i++)
        fold_delete_shot(shots.items[i]);
    free(shots.items);
}

// Drops what would be true of the first process only.
static void make_general(int64_t process, int64_t shot)
{
    delete_other_shots(process, shot);
    STORE("DELETE FROM timeline WHERE process_id = ?", integer(process));
    STORE("DELETE FROM managed_sites WHERE process_id = ?", integer(process));
    STORE("DELETE FROM managed_events WHERE process_id = ?", integer(process));
    STORE("DELETE FROM classes WHERE shot_id = ?", integer(shot));
    STORE("DELETE FROM resident WHERE shot_id = ?", integer(shot));
    STORE("DELETE FROM arenas WHERE shot_id = ?", integer(shot));
    STORE("DELETE FROM pinned WHERE shot_id = ?", integer(shot));
    STORE("UPDATE roots SET retained_blocks = NULL, retained_bytes = NULL WHERE shot_id = ?",
          integer(shot));
    STORE("UPDATE shots SET resident_bytes = NULL, resident_live_bytes = NULL, "
          "resident_slack_bytes = NULL WHERE id = ?",
          integer(shot));
}

// A row of read_records, whose fields from `inherited` on tell records apart.
struct record {
    int64_t number, blocks, bytes;
    int64_t inherited, stack, kind, intended, block_size, type;
};

enum {
    RECORD_FIELDS = sizeof(struct record) / sizeof(int64_t)
};

static numbers read_records(int64_t shot)
{
    return SELECT("SELECT number, blocks, bytes, inherited, stack_id, kind, intended, block_size, "
                  "iif(stack_id IS NULL, type, NULL) FROM records WHERE shot_id = ?",
                  integer(shot));
}

static uint64_t key_of(const struct record *record)
{
    size_t start = offsetof(struct record, inherited);
    return hash_bytes((const char *)record + start, sizeof *record - start);
}

#define RECORD_PAIR                                                                                \
    " FROM records AS other WHERE records.shot_id = ?1 AND records.number = ?2 "                   \
    "AND other.shot_id = ?3 AND other.number = ?4"

static void merge_record(int64_t shot, const struct record *into, int64_t other_shot,
                         const struct record *other)
{
    // Children of one parent have inherited the very same blocks.
    if (other->inherited && other->blocks <= into->blocks && other->bytes <= into->bytes)
        return;
    STORE(other->inherited
              ? "UPDATE records SET blocks = max(records.blocks, other.blocks), "
                "bytes = max(records.bytes, other.bytes), "
                "indirect_blocks = max(records.indirect_blocks, other.indirect_blocks), "
                "indirect_bytes = max(records.indirect_bytes, other.indirect_bytes)" RECORD_PAIR
              : "UPDATE records SET blocks = records.blocks + other.blocks, "
                "bytes = records.bytes + other.bytes, "
                "indirect_blocks = records.indirect_blocks + other.indirect_blocks, "
                "indirect_bytes = records.indirect_bytes + other.indirect_bytes, "
                "oldest_age = max(records.oldest_age, other.oldest_age), "
                "newest_age = min(records.newest_age, other.newest_age), "
                "mean_age = (records.mean_age * records.blocks + other.mean_age * other.blocks) / "
                "  max(records.blocks + other.blocks, 1), "
                "samples = coalesce(records.samples + other.samples, records.samples, "
                "other.samples), "
                "error_bytes = coalesce(records.error_bytes + other.error_bytes, "
                "  records.error_bytes, other.error_bytes)" RECORD_PAIR,
          integer(shot), integer(into->number), integer(other_shot), integer(other->number));
}

// It has no path, and no holders.
static void copy_record(int64_t shot, int64_t number, int64_t other_shot, int64_t other_number)
{
#define COPIED                                                                                     \
    "stack_id, kind, inherited, intended, blocks, bytes, indirect_blocks, indirect_bytes, "        \
    "oldest_age, mean_age, newest_age, class, type, block_size, samples, error_bytes"
    STORE("INSERT INTO records (shot_id, number, " COPIED ") SELECT ?, ?, " COPIED
          " FROM records WHERE shot_id = ? AND number = ?",
          integer(shot), integer(number), integer(other_shot), integer(other_number));
}

static void merge_records(int64_t shot, int64_t other_shot)
{
    numbers ours = read_records(shot), others = read_records(other_shot);
    struct map by_key = {0};
    for (size_t at = 0; at < ours.count; at += RECORD_FIELDS)
        *map_slot(&by_key, key_of((struct record *)&ours.items[at])) = (uintptr_t)&ours.items[at];
    int64_t last_number = NUMBER("SELECT max(coalesce((SELECT max(number) FROM records WHERE "
                                 "shot_id = ?1), 0), coalesce((SELECT max(number) FROM roots WHERE "
                                 "shot_id = ?1), 0))",
                                 integer(shot));
    for (size_t at = 0; at < others.count; at += RECORD_FIELDS) {
        const struct record *other = (struct record *)&others.items[at];
        const struct record *into = (struct record *)map_get(&by_key, key_of(other));
        if (into)
            merge_record(shot, into, other_shot, other);
        else
            copy_record(shot, ++last_number, other_shot, other->number);
    }
    STORE("UPDATE shots SET (blocks, bytes) = (SELECT coalesce(sum(blocks), 0), "
          "coalesce(sum(bytes), 0) FROM records WHERE shot_id = ?1) WHERE id = ?1",
          integer(shot));
    map_free(&by_key);
    free(ours.items);
    free(others.items);
}

#define SAME_RESOURCE                                                                              \
    "resources.shot_id = ?1 AND (resources.kind, resources.stack_id, resources.inherited, "        \
    "resources.ended, resources.what) IS (other.kind, other.stack_id, other.inherited, "           \
    "other.ended, other.what)"

static void merge_resources(int64_t shot, int64_t other_shot)
{
    STORE("UPDATE resources SET count = resources.count + other.count, "
          "bytes = resources.bytes + other.bytes FROM resources AS other "
          "WHERE other.shot_id = ?2 AND " SAME_RESOURCE,
          integer(shot), integer(other_shot));
    STORE(
        "INSERT INTO resources SELECT ?1, number + 1 + (SELECT coalesce(max(number), 0) FROM "
        "resources WHERE shot_id = ?1), kind, stack_id, inherited, ended, what, count, bytes, ids "
        "FROM resources AS other WHERE shot_id = ?2 AND NOT EXISTS (SELECT 1 FROM resources "
        "WHERE " SAME_RESOURCE ")",
        integer(shot), integer(other_shot));
}

// The shares of the peak are those of the process with the higher one.
static void merge_totals(int64_t first, int64_t other)
{
    bool is_higher = NUMBER("SELECT (SELECT peak_bytes FROM processes WHERE id = ?) < "
                            "(SELECT peak_bytes FROM processes WHERE id = ?)",
                            integer(first), integer(other));
    STORE("UPDATE sites SET peak_blocks = 0, peak_bytes = 0 WHERE process_id = ?",
          integer(is_higher ? first : other));
    STORE("INSERT INTO sites (process_id, stack_id, calls, allocated_bytes, peak_blocks, "
          "peak_bytes, failed_calls, failed_size) SELECT ?, stack_id, calls, allocated_bytes, "
          "peak_blocks, peak_bytes, failed_calls, failed_size FROM sites WHERE process_id = ? "
          "ON CONFLICT DO UPDATE SET calls = calls + excluded.calls, "
          "allocated_bytes = allocated_bytes + excluded.allocated_bytes, "
          "peak_blocks = peak_blocks + excluded.peak_blocks, "
          "peak_bytes = peak_bytes + excluded.peak_bytes, "
          "failed_calls = failed_calls + excluded.failed_calls, "
          "failed_size = iif(failed_size < 0 OR excluded.failed_size < 0, "
          "  min(failed_size, excluded.failed_size), max(failed_size, excluded.failed_size))",
          integer(first), integer(other));
    STORE("UPDATE processes SET stands_for = processes.stands_for + other.stands_for, "
          "ended = max(processes.ended, other.ended), calls = processes.calls + other.calls, "
          "allocated_bytes = processes.allocated_bytes + other.allocated_bytes, "
          "peak_bytes = iif(?3, other.peak_bytes, processes.peak_bytes), "
          "peak_blocks = iif(?3, other.peak_blocks, processes.peak_blocks), "
          "peak_seconds = iif(?3, other.peak_seconds, processes.peak_seconds) "
          "FROM processes AS other WHERE processes.id = ?1 AND other.id = ?2",
          integer(first), integer(other), integer(is_higher));
}

static void hand_over_children(int64_t first, int64_t other)
{
    if (!folded_into[0].count && !folded_into[1].count) {
        RUN("CREATE INDEX processes_by_parent ON processes (parent_id)");
        last_seen_id = NUMBER("SELECT max(id) FROM processes");
    }
    STORE("UPDATE processes SET parent_id = ? WHERE parent_id = ?", integer(first), integer(other));
    if (folded_into[0].count == REMEMBERED) {
        map_free(&folded_into[1]);
        folded_into[1] = folded_into[0];
        folded_into[0] = (struct map){0};
    }
    *map_slot(&folded_into[0], (uint64_t)other) = (uint64_t)first;
}

void fold_into(int64_t first, int64_t other)
{
    int64_t shot = shot_that_counts(first);
    if (NUMBER("SELECT stands_for FROM processes WHERE id = ?", integer(first)) == 1)
        make_general(first, shot);
    if (shot) {
        merge_records(shot, shot_that_counts(other));
        merge_resources(shot, shot_that_counts(other));
    }
    merge_totals(first, other);
    STORE("INSERT OR IGNORE INTO notes SELECT ?1, kind, text FROM notes WHERE process_id = ?2 "
          "LIMIT max(256 - (SELECT count(*) FROM notes WHERE process_id = ?1), 0)",
          integer(first), integer(other));
    STORE("UPDATE OR IGNORE loads SET process_id = ? WHERE process_id = ?", integer(first),
          integer(other));
    hand_over_children(first, other);
    delete_other_shots(other, 0);
    tables_delete_rows("process_id", other);
    STORE("DELETE FROM processes WHERE id = ?", integer(other));
}

static uint64_t row_of(uint64_t id)
{
    uint64_t into = map_get(&folded_into[0], id) | map_get(&folded_into[1], id);
    return into ? row_of(into) : id;
}

void fold_adopt_late_children(void)
{
    if (!last_seen_id)
        return;
    numbers rows = SELECT("SELECT id, parent_id FROM processes WHERE id > ? ORDER BY id",
                          integer(last_seen_id));
    for (size_t at = 0; at < rows.count; at += 2) {
        uint64_t parent = (uint64_t)rows.items[at + 1];
        last_seen_id = rows.items[at];
        if (row_of(parent) != parent)
            STORE("UPDATE processes SET parent_id = ? WHERE id = ?", integer(row_of(parent)),
                  integer(last_seen_id));
    }
    free(rows.items);
}
