// A module's frame tables: the loaded .eh_frame, and failing that what its file holds.
#ifndef UNWIND_MODULE_TABLES_H
#define UNWIND_MODULE_TABLES_H

#include "unwind/dwarf/index.h"
#include "unwind/module/image.h"

struct module_tables {
    struct image image;
    struct frame_index loaded;
    const struct spare_tables *_Atomic spare; // made when `loaded` first lacks an address
};

void module_tables_init(struct module_tables *tables, const struct image *image);

// The first miss in a module opens its file for a moment, and may map it.
bool module_tables_find(struct module_tables *tables, const struct unwind_module *module,
                        uintptr_t address, struct frame_entry *entry);

void module_tables_release(struct module_tables *tables);

#endif
