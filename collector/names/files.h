// The ELF files that names come from. Each is opened once for the whole run, and stays open.
// Any thread may call these.
#ifndef COLLECTOR_NAMES_FILES_H
#define COLLECTOR_NAMES_FILES_H

#include "collector/remote/remote.h"
#include "collector/space/maps.h"
#include "common/symbols/symbols.h"

// As symbol_file_open, but NULL unless the file itself is there.
struct symbol_file *files_open(const struct symbol_request *request);

// Opens the very file that is mapped, even if it has been deleted or is in another mount namespace,
// where that is allowed. The request's open_path is not used.
struct symbol_file *files_open_mapped(const struct remote *remote, const struct mapping *mapping,
                                      const struct symbol_request *request);

#endif
