// The ELF files that names come from. Each is opened once for the whole run, and stays open.
#ifndef COLLECTOR_NAMES_FILES_H
#define COLLECTOR_NAMES_FILES_H

#include "common/symbols/symbols.h"

// As symbol_file_open, but NULL unless the file itself is there.
struct symbol_file *files_open(const struct symbol_request *request);

// Has another thread read the file's tables, while the program runs.
void files_warm_up(struct symbol_file *file);

#endif
