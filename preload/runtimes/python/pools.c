// CPython keeps small objects in arenas of its own.
#include "common/python_layout.h"
#include "preload/next.h"
#include "preload/notes.h"
#include "preload/runtimes/runtime.h"
#include "preload/symbols.h"

#include <malloc.h>
#include <string.h>

enum {
    DOMAIN_RAW,
    DOMAIN_MEMORY,
    DOMAIN_OBJECT
}; // PyMemAllocatorDomain

struct allocator { // PyMemAllocatorEx
    void *context, *functions[4];
};

struct command_line {
    bool ignores_environment, development;
};

// Reads one word of short options. Returns false if the interpreter's own options end there.
static bool read_options(char ***word, struct command_line *line)
{
    for (const char *letter = **word + 1; *letter; letter++) {
        if (*letter == 'c' || *letter == 'm' || *letter == '-')
            return false;
        line->ignores_environment |= *letter == 'E' || *letter == 'I';
        if (*letter != 'X' && *letter != 'W')
            continue;
        const char *argument = letter[1] ? letter + 1 : *++*word;
        if (argument && *letter == 'X')
            line->development |= strcmp(argument, "dev") == 0;
        return argument;
    }
    return true;
}

// A program that embeds Python has options of its own, which say nothing.
static struct command_line read_command_line(void)
{
    struct command_line line = {0};
    char **word = runtime_arguments;
    if (!*word || strncmp(basename(*word), "python", strlen("python")) != 0)
        return line;
    while (*++word && (*word)[0] == '-' && (*word)[1] && read_options(&word, &line))
        ;
    return line;
}

// Python takes an empty variable for an unset one.
static bool is_set(const char *value)
{
    return value && *value;
}

// A free-threaded build refuses to start on any allocator but its own.
static bool can_use_malloc(void)
{
    if (!symbol_first(PYTHON_FREE_THREADED_SYMBOL))
        return true;
    note_warning("Python's pools stay on, since a free-threaded build needs them");
    return false;
}

// Small objects die in bulk, and glibc would first put each in a fast bin and later merge them all.
static void prepare_malloc(void)
{
    if (next.glibc_allocates)
        mallopt(M_MXFAST, 0);
}

const char *python_answer_malloc(const char *value, const void *caller)
{
    if (is_set(value) || !runtime_may_change.pools ||
        !runtime_caller_defines(caller, "Py_Initialize") || !can_use_malloc())
        return value;
    prepare_malloc();
    // Development mode has debug hooks only while no allocator is named.
    if (is_set(runtime_getenv("PYTHONDEVMODE")) || read_command_line().development) {
        note_setting("Python: PYTHONMALLOC=malloc_debug");
        return "malloc_debug";
    }
    note_setting("Python: PYTHONMALLOC=malloc");
    return "malloc";
}

// With -E or -I Python reads no variable, so this does what PYTHONMALLOC=malloc would have done.
void python_before_main(void)
{
    if (!runtime_may_change.pools || !read_command_line().ignores_environment)
        return;
    typedef void access_function(int domain, struct allocator *);
    access_function *get = (access_function *)symbol_first("PyMem_GetAllocator");
    access_function *set = (access_function *)symbol_first("PyMem_SetAllocator");
    if (!get || !set || !can_use_malloc())
        return;
    if (read_command_line().development) {
        note_warning("Python's pools stay on, since -X dev chooses them and -E or -I was given");
        return;
    }
    prepare_malloc();
    struct allocator raw;
    get(DOMAIN_RAW, &raw);
    set(DOMAIN_MEMORY, &raw);
    set(DOMAIN_OBJECT, &raw);
    note_setting("Python: PYTHONMALLOC=malloc");
}
