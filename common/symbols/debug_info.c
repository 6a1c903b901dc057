#include "common/symbols/debug_info.h"

#include "common/symbols/dwarf_image.h"
#include "common/symbols/scope_name.h"

#include <dwarf.h>
#include <stdlib.h>

struct debug_info {
    struct dwarf_image image, shared;
    VECTOR(Dwarf_Die) units;
    struct range_table unit_code; // values index `units`
    struct scopes scopes;
    struct name_cache names, paths;
};

// .debug_aranges is the quick way to a unit's addresses. `listed` gets the units that it covers.
static void index_listed_units(struct debug_info *info, struct map *listed)
{
    Dwarf_Aranges *ranges;
    size_t count;
    if (dwarf_getaranges(info->image.dwarf, &ranges, &count) != 0)
        return;
    for (size_t i = 0; i < count; i++) {
        Dwarf_Addr start;
        Dwarf_Word size;
        Dwarf_Off offset;
        Dwarf_Die unit;
        if (dwarf_getarangeinfo(dwarf_onearange(ranges, i), &start, &size, &offset) != 0 ||
            start < info->scopes.code_start)
            continue;
        if (!map_get(listed, offset)) {
            if (!dwarf_offdie(info->image.dwarf, offset, &unit))
                continue;
            VECTOR_PUSH(&info->units, unit);
            *map_slot(listed, offset) = info->units.count;
        }
        range_table_add(&info->unit_code, start, start + size, map_get(listed, offset) - 1);
    }
}

// clang writes no .debug_aranges, and its units may be linked with gcc's.
static void index_units(struct debug_info *info)
{
    struct map listed = {0};
    index_listed_units(info, &listed);
    size_t header_size;
    for (Dwarf_Off at = 0, next;
         dwarf_nextcu(info->image.dwarf, at, &next, &header_size, NULL, NULL, NULL) == 0;
         at = next) {
        Dwarf_Die unit;
        if (map_get(&listed, at + header_size) ||
            !dwarf_offdie(info->image.dwarf, at + header_size, &unit))
            continue;
        scopes_add_ranges(&info->scopes, &unit, &info->unit_code, info->units.count);
        VECTOR_PUSH(&info->units, unit);
    }
    map_free(&listed);
    range_table_sort(&info->unit_code);
}

struct debug_info *debug_info_open(struct elf_file *file, struct elf_file *shared)
{
    struct debug_info *info = xcalloc(1, sizeof *info);
    info->scopes.code_start = elf_file_code_start(file);
    if (shared)
        dwarf_image_open(&info->shared, shared);
    if (dwarf_image_open(&info->image, file)) {
        if (info->shared.dwarf)
            dwarf_setalt(info->image.dwarf, info->shared.dwarf);
        index_units(info);
    }
    if (info->unit_code.ranges.count)
        return info;
    debug_info_close(info);
    return NULL;
}

void debug_info_close(struct debug_info *info)
{
    if (!info)
        return;
    name_cache_free(&info->names);
    name_cache_free(&info->paths);
    scopes_free(&info->scopes);
    range_table_free(&info->unit_code);
    free(info->units.items);
    dwarf_image_close(&info->image);
    dwarf_image_close(&info->shared);
    free(info);
}

// Makes the path absolute where the unit says where it was compiled.
static const char *full_path(struct debug_info *info, Dwarf_Die *unit, const char *file)
{
    const char *path = file ? name_cache_get(&info->paths, file) : NULL;
    if (path || !file)
        return path;
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    bool relative = *file != '/' && folder && *folder == '/';
    return name_cache_put(&info->paths, file,
                          relative ? xformat("%s/%s", folder, file) : xstrdup(file));
}

static struct symbol_name place_of_code(struct debug_info *info, Dwarf_Die *unit, uint64_t address)
{
    Dwarf_Line *row = dwarf_getsrc_die(unit, address);
    int line;
    if (!row || dwarf_lineno(row, &line) != 0)
        return (struct symbol_name){0};
    return (struct symbol_name){.file = full_path(info, unit, dwarf_linesrc(row, NULL, NULL)),
                                .line = line};
}

static struct symbol_name place_of_call(struct debug_info *info, Dwarf_Die *unit, Dwarf_Die *call)
{
    struct symbol_name place = {0};
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr(call, DW_AT_call_file, &attribute), &number) == 0 &&
        dwarf_getsrcfiles(unit, &files, NULL) == 0)
        place.file = full_path(info, unit, dwarf_filesrc(files, number, NULL, NULL));
    if (dwarf_formudata(dwarf_attr(call, DW_AT_call_line, &attribute), &number) == 0)
        place.line = number;
    return place;
}

// With split DWARF the lines stay with the skeleton, and the functions are in a .dwo file.
static Dwarf_Die functions_of(Dwarf_Die *unit)
{
    uint8_t type;
    Dwarf_Die split;
    bool is_split = dwarf_cu_info(unit->cu, NULL, &type, NULL, &split, NULL, NULL, NULL) == 0 &&
                    type == DW_UT_skeleton && split.addr;
    return is_split ? split : *unit;
}

size_t debug_info_code(struct debug_info *info, uint64_t address, struct symbol_name *names,
                       size_t capacity)
{
    const struct range *range = range_table_find(&info->unit_code, address);
    if (!range || !debug_info_intact(info))
        return 0;
    Dwarf_Die *unit = &info->units.items[range->value];
    Dwarf_Die functions = functions_of(unit), scope;
    size_t last = 0;
    // libdw mixes the lines of overlaid code with the real ones.
    bool overlaid = scopes_overlaid(&info->scopes, &functions, address);
    names[0] = overlaid ? (struct symbol_name){0} : place_of_code(info, unit, address);
    if (!scopes_at(&info->scopes, &functions, address, &scope))
        return names[0].file ? 1 : 0;
    for (;;) {
        scope_name(&info->scopes, &info->names, &scope, &names[last]);
        Dwarf_Die call = scope;
        if (dwarf_tag(&call) != DW_TAG_inlined_subroutine ||
            !scopes_parent(&info->scopes, &call, &scope))
            return last + 1;
        last += last + 1 < capacity;
        names[last] = place_of_call(info, unit, &call);
    }
}

bool debug_info_intact(const struct debug_info *info)
{
    return dwarf_image_intact(&info->image) && dwarf_image_intact(&info->shared);
}

bool debug_info_is_small(const struct debug_info *info)
{
    return dwarf_image_is_small(&info->image) && dwarf_image_is_small(&info->shared);
}

Dwarf *debug_info_dwarf(struct debug_info *info, bool shared)
{
    return shared ? info->shared.dwarf : info->image.dwarf;
}

bool debug_info_scope(struct debug_info *info, uint64_t address, Dwarf_Die *scope)
{
    const struct range *range = range_table_find(&info->unit_code, address);
    if (!range)
        return false;
    Dwarf_Die functions = functions_of(&info->units.items[range->value]);
    return scopes_at(&info->scopes, &functions, address, scope);
}

bool debug_info_parent(struct debug_info *info, Dwarf_Die *scope, Dwarf_Die *parent)
{
    return scopes_parent(&info->scopes, scope, parent);
}

const char *debug_info_name(struct debug_info *info, Dwarf_Die *scope)
{
    struct symbol_name name;
    scope_name(&info->scopes, &info->names, scope, &name);
    return name.function;
}
