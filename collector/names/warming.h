// Reading debug information on another thread while the program runs, so that the first shot, which
// is often the last, need not wait for it. Any thread may call these.
#ifndef COLLECTOR_NAMES_WARMING_H
#define COLLECTOR_NAMES_WARMING_H

#include "common/symbols/symbols.h"

// Its tables are read at once.
void warming_add_file(struct symbol_file *file);

// Its lines and scopes are read when there is leisure, as is the file's index of types if it
// `has_types`. No shot may ever need them, so all of that together gets about half a second.
// Large debug information is left alone: a shot would have to wait for its index, and its file may
// be overwritten once it is closed.
void warming_add_code(struct symbol_file *file, uint64_t address, bool has_types);

// There is none at first, and none should be while a shot needs the files.
void warming_set_leisure(bool has_leisure);

#endif
