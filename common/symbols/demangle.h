// From the names that linkers see to those that programmers wrote.
#ifndef COMMON_SYMBOLS_DEMANGLE_H
#define COMMON_SYMBOLS_DEMANGLE_H

#include <stdbool.h>

// Whether the symbol starts as C++'s and Rust's do.
bool is_mangled(const char *symbol);

// The symbol's qualified name without return type, hash, ABI tag or compiler suffix, for the caller
// to free. Template arguments too long to print become "<...>". What cannot be demangled is kept.
char *demangle(const char *symbol);

#endif
