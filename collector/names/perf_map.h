// Names of one process's generated code, from its /tmp/perf-PID.map and from the program itself.
// A later entry replaces what earlier ones said of its addresses. Not thread-safe.
#ifndef COLLECTOR_NAMES_PERF_MAP_H
#define COLLECTOR_NAMES_PERF_MAP_H

#include <stdint.h>
#include <sys/types.h>

struct perf_map;

struct perf_map *perf_map_new(void);
void perf_map_free(struct perf_map *map);

// Copies the name.
void perf_map_add(struct perf_map *map, uint64_t start, uint64_t size, const char *name);

// Adds the whole lines appended since the last call, skipping malformed ones, and starts again if
// the file was replaced or truncated. It ignores anything but a regular file that is `owner`'s.
void perf_map_read(struct perf_map *map, const char *path, uid_t owner);

// The name of the latest entry that covers the address, or NULL. Valid until the map next changes.
const char *perf_map_find(struct perf_map *map, uint64_t address);

#endif
