// The qualified names of DWARF's functions and inlined calls.
#ifndef COMMON_SYMBOLS_SCOPE_NAME_H
#define COMMON_SYMBOLS_SCOPE_NAME_H

#include "common/symbols/name_cache.h"
#include "common/symbols/scopes.h"
#include "common/symbols/symbols.h"

// Sets name->function and name->symbol, to strings that live as long as the cache and the DWARF.
void scope_name(struct scopes *scopes, struct name_cache *cache, Dwarf_Die *function,
                struct symbol_name *name);

#endif
