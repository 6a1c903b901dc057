#include "common/symbols/symbol_table.h"

#include <stdlib.h>
#include <string.h>

// Assembly often leaves out the type, but a label without a size is not known to cover anything.
static struct range_table *ranges_for(struct symbol_table *table, const Elf64_Sym *symbol)
{
    if (symbol->st_shndx == SHN_UNDEF || symbol->st_shndx == SHN_ABS)
        return NULL;
    switch (ELF64_ST_TYPE(symbol->st_info)) {
    case STT_FUNC:
    case STT_GNU_IFUNC:
        return &table->code;
    case STT_NOTYPE:
        return symbol->st_size ? &table->code : NULL;
    case STT_OBJECT:
        return symbol->st_size ? &table->data : NULL;
    default:
        return NULL;
    }
}

static void add_symbol(struct symbol_table *table, const Elf64_Sym *symbol, const char *name)
{
    struct range_table *ranges = ranges_for(table, symbol);
    if (!ranges || !*name)
        return;
    uint64_t size = symbol->st_size ? symbol->st_size : 1;
    range_table_add(ranges, symbol->st_value, symbol->st_value + size, table->symbols.count);
    bool local = ELF64_ST_BIND(symbol->st_info) == STB_LOCAL;
    VECTOR_PUSH(&table->symbols, (struct table_symbol){name, local});
}

static void cut_versions(char *strings, size_t size)
{
    for (char *at = strings; (at = memchr(at, '@', strings + size - at));)
        *at = 0;
}

bool symbol_table_add(struct symbol_table *table, const struct elf_file *file, unsigned type)
{
    GElf_Shdr section, names;
    if (!file || !elf_file_section_of_type(file, type, &section) ||
        !elf_file_section_at(file, section.sh_link, &names))
        return false;
    size_t before = table->code.ranges.count;
    Elf64_Sym *symbols = elf_file_contents(file, &section);
    char *strings = elf_file_contents(file, &names);
    VECTOR_PUSH(&table->string_tables, strings);
    if (symbols && strings) {
        cut_versions(strings, names.sh_size);
        for (size_t i = 0; i < section.sh_size / sizeof *symbols; i++)
            if (symbols[i].st_name < names.sh_size)
                add_symbol(table, &symbols[i], strings + symbols[i].st_name);
    }
    free(symbols);
    return table->code.ranges.count > before;
}

void symbol_table_sort(struct symbol_table *table)
{
    range_table_sort(&table->code);
    range_table_sort(&table->data);
}

void symbol_table_free(struct symbol_table *table)
{
    for (size_t i = 0; i < table->string_tables.count; i++)
        free(table->string_tables.items[i]);
    free((void *)table->string_tables.items);
    free(table->symbols.items);
    range_table_free(&table->code);
    range_table_free(&table->data);
    *table = (struct symbol_table){0};
}

// So strdup beats __strdup, which beats __GI___strdup, and fopen beats fopen64.
static bool more_public(const struct table_symbol *a, const struct table_symbol *b)
{
    if (a->local != b->local)
        return b->local;
    size_t a_underscores = strspn(a->name, "_"), b_underscores = strspn(b->name, "_");
    if (a_underscores != b_underscores)
        return a_underscores < b_underscores;
    size_t a_length = strlen(a->name), b_length = strlen(b->name);
    return a_length != b_length ? a_length < b_length : strcmp(a->name, b->name) < 0;
}

static const char *best_name(const struct symbol_table *table, const struct range_table *ranges,
                             uint64_t address)
{
    const struct range *first = range_table_find(ranges, address);
    const struct table_symbol *best = NULL;
    for (const struct range *range = first; range && range->start == first->start;
         range = range_table_next(range, address)) {
        const struct table_symbol *alias = &table->symbols.items[range->value];
        if (!best || more_public(alias, best))
            best = alias;
    }
    return best ? best->name : NULL;
}

const char *symbol_table_code(const struct symbol_table *table, uint64_t address)
{
    return best_name(table, &table->code, address);
}

const char *symbol_table_data(const struct symbol_table *table, uint64_t address)
{
    return best_name(table, &table->data, address);
}
