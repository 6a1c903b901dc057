// What writing and reading a recording both need to know of its file.
#ifndef COMMON_DATABASE_FORMAT_H
#define COMMON_DATABASE_FORMAT_H

#include <sqlite3.h>
#include <stdbool.h>

// The text of common/schema.sql, and the user_version that it sets.
extern const char database_schema[];
unsigned database_schema_version(void);

// Of a row of `shots`: whether a glance was enough, which leaves out types, holders and paths.
#define SQL_SHOT_IS_GLANCE                                                                         \
    "(omits_inherited AND (SELECT min(kind = 'reachable') FROM records WHERE shot_id = shots.id) " \
    "IS 1 AND "                                                                                    \
    "NOT EXISTS (SELECT 1 FROM holders WHERE shot_id = shots.id))"

enum database_content {
    DATABASE_EMPTY,
    DATABASE_FOREIGN,
    DATABASE_CUT_OFF, // begins as a recording does, but is shorter than it says
    DATABASE_RECORDING,
};

struct database_header {
    enum database_content content;
    unsigned version;
    bool logged; // in WAL mode: its latest pages, the first too, may be in FILE-wal
};

// Looks at the file's first bytes, without SQLite, which would change what it opens.
struct database_header database_read_header(int fd);

// The writer's lock lasts until `fd` is closed. Taking it fails only if another holds it.
bool database_take_lock(int fd);
bool database_is_locked(int fd);

// Once the file is renamed or deleted, the log by its name may be another run's.
bool database_has_moved(sqlite3 *db);

// Moves the log into the file and leaves WAL mode. Returns SQLite's result, which is SQLITE_BUSY if
// the file is open elsewhere.
int database_fold_log(sqlite3 *db);
int database_fold_log_at(const char *path);

#endif
