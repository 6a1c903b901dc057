// Finding a class by its name and a variable by its address. DWARF lists neither, so the first
// question takes a walk over all units.
#include "collector/types/catalogue.h"
#include "common/hash.h"
#include "common/search.h"

#include <ctype.h>
#include <string.h>

#define AMBIGUOUS UINT64_MAX

struct walk {
    struct catalogue *catalogue;
    struct map hashes; // of names, by where they are
};

static bool is_word(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

// Compilers and the demangler differ in spaces, in the order of `const` and `unsigned`, in whether
// they say `int` after `long`, and in the suffixes of numbers. The hash of one part of a name
// ignores all that.
static uint64_t hash_part(const char *name, const char *end)
{
    uint64_t hash = 0, words = 0;
    while (name < end) {
        const char *start = name;
        while (name < end && is_word(*name))
            name++;
        size_t length = name - start;
        while (length > 1 && isdigit((unsigned char)*start) &&
               isalpha((unsigned char)start[length - 1]))
            length--;
        if (length && !(length == 3 && memcmp(start, "int", 3) == 0))
            words += hash_bytes(start, length);
        if (!length && strchr(",*&", *name++)) {
            hash = hash_pair(hash + (unsigned char)name[-1], words);
            words = 0;
        }
    }
    return hash_pair(hash, words) | 1;
}

// They differ further in the last argument of std::shared_ptr's counter, which is left out.
static uint64_t hash_own(const char *name, const char *end)
{
    static const char counter[] = "_Sp_counted_";
    if (strncmp(name, counter, strlen(counter)) == 0)
        for (const char *at = end; at-- > name;)
            if (*at == ',')
                return hash_part(name, at);
    return hash_part(name, end);
}

static uint64_t hash_qualified(const char *name)
{
    uint64_t hash = 0;
    int depth = 0;
    for (const char *at = name;; at++) {
        depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
        if (*at && (depth || at[0] != ':' || at[1] != ':'))
            continue;
        hash = hash_pair(hash, hash_own(name, at));
        if (!*at)
            return hash;
        name = ++at + 1;
    }
}

static uint64_t hash_within(struct walk *walk, uint64_t scope, const char *name)
{
    uint64_t *hash = map_slot(&walk->hashes, (uintptr_t)name);
    if (!*hash)
        *hash = hash_own(name, name + strlen(name));
    return hash_pair(scope, *hash);
}

// Units of C may each have a struct of their own with one name.
static void add_definition(struct catalogue *catalogue, Dwarf_Die *entry, uint64_t hash)
{
    uint64_t *place = map_slot(&catalogue->definitions, hash);
    if (!*place) {
        VECTOR_PUSH(&catalogue->entries, *entry);
        *place = catalogue->entries.count;
    } else if (*place != AMBIGUOUS &&
               dwarf_bytesize(entry) != dwarf_bytesize(&catalogue->entries.items[*place - 1])) {
        *place = AMBIGUOUS;
    }
}

// Most variables are locals, whose places are not worth decoding.
static bool may_be_static(Dwarf_Block place)
{
    uint8_t first = place.data[0];
    return first == DW_OP_addr || first == DW_OP_addrx || first == DW_OP_GNU_addr_index ||
           first == DW_OP_const8u || first == DW_OP_const4u;
}

// Thread-local variables are indexed by their offsets, above all addresses.
#define THREAD_LOCAL (UINT64_C(1) << 62)

static void add_variable(struct catalogue *catalogue, Dwarf_Die *entry)
{
    Dwarf_Attribute location, indexed;
    Dwarf_Block block;
    if (!dwarf_attr(entry, DW_AT_location, &location) || dwarf_formblock(&location, &block) ||
        !block.length || !may_be_static(block))
        return;
    Dwarf_Addr address = 0;
    Dwarf_Op *steps;
    size_t count;
    if (block.data[0] == DW_OP_addr && block.length == 1 + sizeof address)
        memcpy(&address, block.data + 1, sizeof address);
    else if (dwarf_getlocation(&location, &steps, &count) != 0)
        return;
    else if (count == 2 && (steps[0].atom == DW_OP_const8u || steps[0].atom == DW_OP_const4u) &&
             (steps[1].atom == DW_OP_form_tls_address ||
              steps[1].atom == DW_OP_GNU_push_tls_address))
        address = THREAD_LOCAL + steps[0].number;
    else if (count == 1 && dwarf_getlocation_attr(&location, steps, &indexed) == 0)
        dwarf_formaddr(&indexed, &address);
    if (!address)
        return;
    range_table_add(&catalogue->variables, address, address + 1, catalogue->entries.count);
    VECTOR_PUSH(&catalogue->entries, *entry);
}

// Notes an entry. Returns whether to look inside it, and then gives the scope of what is there.
static bool visit(struct walk *walk, Dwarf_Die *entry, uint64_t *scope)
{
    const char *name;
    switch (dwarf_tag(entry)) {
    case DW_TAG_variable:
        add_variable(walk->catalogue, entry);
        return false;
    case DW_TAG_namespace:
        name = dwarf_diename(entry);
        *scope = hash_within(walk, *scope, name ? name : "(anonymous namespace)");
        return true;
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
        if (!(name = dwarf_diename(entry)))
            return false;
        *scope = hash_within(walk, *scope, name);
        if (!dwarf_hasattr(entry, DW_AT_declaration))
            add_definition(walk->catalogue, entry, *scope);
        return true;
    case DW_TAG_subprogram:
        *scope = (uintptr_t)entry->addr;
        return !dwarf_hasattr(entry, DW_AT_declaration);
    case DW_TAG_lexical_block:
        return true;
    default:
        return false;
    }
}

static void walk_children(struct walk *walk, Dwarf_Die *parent, uint64_t scope, int depth)
{
    Dwarf_Die child;
    FOR_EACH_CHILD (child, parent) {
        uint64_t inner = scope;
        if (visit(walk, &child, &inner) && depth < DEEPEST_TYPE)
            walk_children(walk, &child, inner, depth + 1);
    }
}

static void walk_units(struct walk *walk, Dwarf *dwarf)
{
    Dwarf_Die unit, split;
    uint8_t type;
    for (Dwarf_CU *at = NULL;
         dwarf && dwarf_get_units(dwarf, at, &at, NULL, &type, &unit, &split) == 0;) {
        Dwarf_Die *top = type == DW_UT_skeleton && split.addr ? &split : &unit;
        if (top->addr)
            walk_children(walk, top, 0, 0);
    }
}

static void make_index(struct catalogue *catalogue)
{
    if (catalogue->indexed)
        return;
    catalogue->indexed = true;
    struct walk walk = {.catalogue = catalogue};
    walk_units(&walk, debug_info_dwarf(catalogue->info, false));
    walk_units(&walk, debug_info_dwarf(catalogue->info, true));
    map_free(&walk.hashes);
    range_table_sort(&catalogue->variables);
}

bool index_definition(struct catalogue *catalogue, const char *name, Dwarf_Die *found)
{
    make_index(catalogue);
    uint64_t place = map_get(&catalogue->definitions, hash_qualified(name));
    if (!place || place == AMBIGUOUS)
        return false;
    *found = catalogue->entries.items[place - 1];
    return true;
}

void types_prepare(struct symbol_file *file)
{
    struct catalogue *catalogue = catalogue_lock(file);
    if (!catalogue)
        return;
    make_index(catalogue);
    catalogue_unlock(catalogue);
}

const struct type *types_named(struct symbol_file *file, const char *name)
{
    struct catalogue *catalogue = catalogue_lock(file);
    if (!catalogue)
        return NULL;
    Dwarf_Die entry;
    const struct type *type =
        index_definition(catalogue, name, &entry) ? catalogue_type(catalogue, &entry) : NULL;
    catalogue_unlock(catalogue);
    return type;
}

// Its place is its address.
static struct local variable_at(struct symbol_file *file, uint64_t address)
{
    struct local found = {0};
    struct catalogue *catalogue = catalogue_lock(file);
    if (!catalogue)
        return found;
    make_index(catalogue);
    const struct range *all = catalogue->variables.ranges.items;
    size_t count = COUNT_UP_TO(all, catalogue->variables.ranges.count, start, address);
    if (count) {
        Dwarf_Die entry = catalogue->entries.items[all[count - 1].value];
        const struct type *type = catalogue_type_of(catalogue, &entry);
        if (type && address - all[count - 1].start < type->size)
            found = (struct local){.name = debug_info_name(catalogue->info, &entry),
                                   .type = type,
                                   .place = (int64_t)all[count - 1].start,
                                   .size = type->size};
    }
    catalogue_unlock(catalogue);
    return found;
}

const struct type *types_of_variable(struct symbol_file *file, uint64_t address, uint64_t *offset)
{
    struct local found = variable_at(file, address);
    *offset = address - (uint64_t)found.place;
    return found.type;
}

struct local types_of_thread_local(struct symbol_file *file, uint64_t offset)
{
    struct local found = variable_at(file, THREAD_LOCAL + offset);
    found.place -= (int64_t)THREAD_LOCAL;
    return found.name ? found : (struct local){0};
}
