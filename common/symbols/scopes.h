// The namespaces, classes, functions and inlined calls of DWARF units, and how they nest.
// DWARF has no link from an entry to its parent, so each unit is walked once, when first needed.
#ifndef COMMON_SYMBOLS_SCOPES_H
#define COMMON_SYMBOLS_SCOPES_H

#include "common/map.h"
#include "common/symbols/range_table.h"

#include <elfutils/libdw.h>
#include <stdbool.h>

// Start with all zeros but `code_start`.
struct scopes {
    uint64_t code_start; // linkers give the code they discard addresses below this
    struct map units;
};

void scopes_free(struct scopes *scopes);

// Adds the addresses of an entry's code, less any that the linker discarded. Returns the address
// where the discarded code claims to end, or 0.
uint64_t scopes_add_ranges(const struct scopes *scopes, Dwarf_Die *entry, struct range_table *table,
                           uint32_t value);

// Whether a discarded function of the unit is so large that it claims this address too.
bool scopes_overlaid(struct scopes *scopes, Dwarf_Die *unit, uint64_t address);

// The innermost function or inlined call of a unit that covers the address.
bool scopes_at(struct scopes *scopes, Dwarf_Die *unit, uint64_t address, Dwarf_Die *found);

// The scope around another one. `parent` may be `scope`.
bool scopes_parent(struct scopes *scopes, Dwarf_Die *scope, Dwarf_Die *parent);

#endif
