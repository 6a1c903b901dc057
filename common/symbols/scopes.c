#include "common/symbols/scopes.h"

#include <dwarf.h>
#include <stdlib.h>

#define NO_SCOPE UINT32_MAX

enum {
    MAX_NESTING = 1024
};

struct scope {
    void *entry; // where it is in .debug_info
    uint32_t parent;
};

struct unit {
    Dwarf *dwarf;
    VECTOR(struct scope) scopes; // in the order of the file, so parents come first
    struct range_table code;     // values index `scopes`
    uint64_t discarded_end;
};

uint64_t scopes_add_ranges(const struct scopes *scopes, Dwarf_Die *entry, struct range_table *table,
                           uint32_t value)
{
    Dwarf_Addr base, start, end, discarded_end = 0;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;) {
        if (start >= scopes->code_start)
            range_table_add(table, start, end, value);
        else if (end > discarded_end)
            discarded_end = end;
    }
    return discarded_end;
}

// Notes an entry if it is a scope. Returns false if no scope can be inside it.
static bool visit(const struct scopes *scopes, struct unit *unit, Dwarf_Die *entry, uint32_t *scope)
{
    switch (dwarf_tag(entry)) {
    case DW_TAG_subprogram:
    case DW_TAG_inlined_subroutine:
        if (dwarf_hasattr(entry, DW_AT_low_pc) || dwarf_hasattr(entry, DW_AT_ranges)) {
            uint64_t end = scopes_add_ranges(scopes, entry, &unit->code, unit->scopes.count);
            if (end > unit->discarded_end)
                unit->discarded_end = end;
        }
        break;
    case DW_TAG_namespace:
    case DW_TAG_module:
    case DW_TAG_class_type:
    case DW_TAG_structure_type:
    case DW_TAG_union_type:
        break;
    case DW_TAG_lexical_block:
    case DW_TAG_try_block:
    case DW_TAG_catch_block:
        return true;
    default:
        return false;
    }
    VECTOR_PUSH(&unit->scopes, (struct scope){entry->addr, *scope});
    *scope = unit->scopes.count - 1;
    return true;
}

// Returns where the entry's children end, if known. Going on from there spares dwarf_siblingof a
// second pass over them, which for clang's output would be repeated at every level.
static char *walk(const struct scopes *scopes, struct unit *unit, Dwarf_Die *outer, uint32_t parent,
                  int depth)
{
    Dwarf_Die entry, next;
    if (depth > MAX_NESTING || dwarf_child(outer, &entry) != 0)
        return NULL;
    for (;; entry = next) {
        uint32_t scope = parent;
        char *end = NULL;
        if (visit(scopes, unit, &entry, &scope))
            end = walk(scopes, unit, &entry, scope, depth + 1);
        if (end && dwarf_die_addr_die(unit->dwarf, end, &next) && next.cu == entry.cu) {
            if (*end == 0)
                return end + 1;
            continue;
        }
        int result = dwarf_siblingof(&entry, &next);
        if (result != 0)
            return result > 0 && next.addr ? (char *)next.addr + 1 : NULL;
    }
}

static struct unit *unit_of(struct scopes *scopes, Dwarf_Die *entry)
{
    uint64_t *slot = map_slot(&scopes->units, (uintptr_t)entry->cu);
    if (*slot)
        return (struct unit *)(uintptr_t)*slot;
    struct unit *unit = xcalloc(1, sizeof *unit);
    *slot = (uintptr_t)unit;
    unit->dwarf = dwarf_cu_getdwarf(entry->cu);
    Dwarf_Die root;
    if (dwarf_diecu(entry, &root, NULL, NULL))
        walk(scopes, unit, &root, NO_SCOPE, 0);
    range_table_sort(&unit->code);
    return unit;
}

static bool entry_of(const struct unit *unit, uint32_t scope, Dwarf_Die *entry)
{
    return scope < unit->scopes.count &&
           dwarf_die_addr_die(unit->dwarf, unit->scopes.items[scope].entry, entry);
}

bool scopes_at(struct scopes *scopes, Dwarf_Die *unit, uint64_t address, Dwarf_Die *found)
{
    const struct unit *index = unit_of(scopes, unit);
    uint32_t innermost = NO_SCOPE;
    for (const struct range *range = range_table_find(&index->code, address); range;
         range = range_table_next(range, address))
        if (innermost == NO_SCOPE || range->value > innermost)
            innermost = range->value;
    return entry_of(index, innermost, found);
}

bool scopes_overlaid(struct scopes *scopes, Dwarf_Die *unit, uint64_t address)
{
    return address < unit_of(scopes, unit)->discarded_end;
}

static int compare_scopes(const void *left, const void *right)
{
    const struct scope *a = left, *b = right;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

bool scopes_parent(struct scopes *scopes, Dwarf_Die *scope, Dwarf_Die *parent)
{
    const struct unit *unit = unit_of(scopes, scope);
    if (!unit->scopes.count)
        return false;
    struct scope key = {.entry = scope->addr};
    const struct scope *found =
        bsearch(&key, unit->scopes.items, unit->scopes.count, sizeof key, compare_scopes);
    return found && entry_of(unit, found->parent, parent);
}

void scopes_free(struct scopes *scopes)
{
    for (size_t i = 0; i < scopes->units.capacity; i++) {
        struct unit *unit = (struct unit *)(uintptr_t)scopes->units.entries[i].value;
        if (!unit)
            continue;
        free(unit->scopes.items);
        range_table_free(&unit->code);
        free(unit);
    }
    map_free(&scopes->units);
}
