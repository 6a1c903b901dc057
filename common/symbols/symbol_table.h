// The functions and data objects of one module, gathered from any number of ELF symbol tables.
// All zeros is an empty table. It keeps no file open.
#ifndef COMMON_SYMBOLS_SYMBOL_TABLE_H
#define COMMON_SYMBOLS_SYMBOL_TABLE_H

#include "common/symbols/elf_file.h"
#include "common/symbols/range_table.h"

struct table_symbol {
    const char *name;
    bool local;
};

struct symbol_table {
    VECTOR(struct table_symbol) symbols;
    struct range_table code, data; // values index `symbols`
    VECTOR(char *) string_tables;
};

// Adds the file's SHT_SYMTAB or SHT_DYNSYM, and says whether it named any code.
bool symbol_table_add(struct symbol_table *table, const struct elf_file *file, unsigned type);

// Call once, between the last add and the first search.
void symbol_table_sort(struct symbol_table *table);
void symbol_table_free(struct symbol_table *table);

// The most public name, still mangled but without @VERSION, of the innermost symbol whose size
// covers the address; or NULL.
const char *symbol_table_code(const struct symbol_table *table, uint64_t address);
const char *symbol_table_data(const struct symbol_table *table, uint64_t address);

#endif
