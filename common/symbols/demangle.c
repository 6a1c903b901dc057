#include "common/symbols/demangle.h"

#include "common/memory.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

// Keeps out libiberty.h, whose xmalloc family clashes with ours. The demanglers do not use it.
#define LIBIBERTY_H
#include <libiberty/demangle.h>

enum {
    // The parser recurses up to once per character, which this keeps within a thread's stack.
    MAX_MANGLED = 32 << 10,
    // Back references let a short symbol stand for gigabytes.
    MAX_DEMANGLED = 64 << 10,
    MAX_QUALIFIERS = 64,
    OPTIONS = DMGL_PARAMS | DMGL_ANSI | DMGL_RET_DROP,
};

struct output {
    VECTOR(char) text;
    jmp_buf too_long;
};

bool is_mangled(const char *symbol)
{
    return symbol[0] == '_' && (symbol[1] == 'Z' || symbol[1] == 'R');
}

// Only known words count, because Go, OCaml and Zig have dots inside their names.
static bool is_compiler_word(const char *word, bool numbered)
{
    static const char *const alone[] = {"cold", "localalias", "cfi", "resolver"};
    static const char *const before_number[] = {"isra",    "part",    "constprop",  "clone",
                                                "llvm",    "__uniq",  "lto_priv",   "__part",
                                                "_loopfn", "_omp_fn", "specialized"};
    for (size_t i = 0; i < COUNT_OF(alone); i++)
        if (strcmp(word, alone[i]) == 0)
            return true;
    for (size_t i = 0; numbered && i < COUNT_OF(before_number); i++)
        if (strcmp(word, before_number[i]) == 0)
            return true;
    return false;
}

static void cut_suffixes(char *name)
{
    bool numbered = false;
    for (char *dot; (dot = strrchr(name, '.')) && dot != name; *dot = 0) {
        bool number = dot[1] && !dot[1 + strspn(dot + 1, "0123456789")];
        if (!number && !is_compiler_word(dot + 1, numbered))
            return;
        numbered = number;
    }
}

static void append(const char *piece, size_t size, void *data)
{
    struct output *output = data;
    if (output->text.count + size > MAX_DEMANGLED)
        longjmp(output->too_long, 1);
    VECTOR_RESERVE(&output->text, output->text.count + size + 1);
    memcpy(output->text.items + output->text.count, piece, size);
    output->text.count += size;
    output->text.items[output->text.count] = 0;
}

// Prints a C++ name's tree, or without one a Rust symbol.
static bool print(struct output *output, struct demangle_component *tree, const char *symbol)
{
    output->text.count = 0;
    if (setjmp(output->too_long))
        return false;
    int printed = tree ? cplus_demangle_print_callback(OPTIONS, tree, append, output)
                       : rust_demangle_callback(symbol, OPTIONS, append, output);
    return printed && output->text.count;
}

// The name alone, without parameters, and with `dots` for each list of template arguments.
static struct demangle_component *outline(struct demangle_component *node,
                                          struct demangle_component *dots, int depth)
{
    if (depth > MAX_QUALIFIERS)
        return dots;
    struct demangle_component **left = &node->u.s_binary.left, **right = &node->u.s_binary.right;
    switch (node->type) {
    case DEMANGLE_COMPONENT_TYPED_NAME:
    case DEMANGLE_COMPONENT_CONST_THIS:
        return outline(*left, dots, depth + 1);
    case DEMANGLE_COMPONENT_TEMPLATE:
        *left = outline(*left, dots, depth + 1);
        *right = dots;
        return node;
    case DEMANGLE_COMPONENT_QUAL_NAME:
    case DEMANGLE_COMPONENT_LOCAL_NAME:
        *left = outline(*left, dots, depth + 1);
        *right = outline(*right, dots, depth + 1);
        return node;
    default:
        return node;
    }
}

// Printing marks the tree, so each attempt parses afresh.
static bool print_cxx(struct output *output, const char *symbol, bool outlined)
{
    char *bare = xstrdup(symbol);
    bare[strcspn(bare, ".")] = 0;
    void *memory = NULL;
    struct demangle_component dots, *tree = cplus_demangle_v3_components(bare, OPTIONS, &memory);
    if (tree && outlined && cplus_demangle_fill_name(&dots, "...", 3))
        tree = outline(tree, &dots, 0);
    bool printed = tree && print(output, tree, NULL);
    free(memory);
    free(bare);
    return printed;
}

static void cut_abi_tags(char *name)
{
    for (char *tag = name, *end; (tag = strstr(tag, "[abi:")) && (end = strchr(tag, ']'));)
        memmove(tag, end + 1, strlen(end + 1) + 1);
}

char *demangle(const char *symbol)
{
    static const char glibc_internal[] = "__GI_";
    if (strncmp(symbol, glibc_internal, strlen(glibc_internal)) == 0)
        symbol += strlen(glibc_internal);
    char *name = xstrdup(symbol);
    cut_suffixes(name);
    if (!is_mangled(name) || strlen(name) > MAX_MANGLED)
        return name;
    // Rust goes first: its older symbols are also valid C++ ones.
    struct output output = {0};
    if (print(&output, NULL, name) || print_cxx(&output, name, false) ||
        print_cxx(&output, name, true)) {
        cut_abi_tags(output.text.items);
        free(name);
        name = xstrdup(output.text.items);
    }
    free(output.text.items);
    return name;
}
