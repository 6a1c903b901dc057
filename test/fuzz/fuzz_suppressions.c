// Any bytes as a suppression file: each is refused with its line, or gives rules that can be tried.
#include <stdlib.h>
#include <string.h>

#include "tools/report/suppress/match.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_rules(struct suppressions *set)
{
    static const struct code_module libc = {.name = "libc.so.6", .path = "/lib/libc.so.6"};
    static const struct location locations[] = {
        {.module = &libc, .function = "realloc"},
        {.module = &libc,
         .address = 1,
         .function = "a::b<c>(int)",
         .symbol = "_Z1b",
         .inlined = true},
        {.module = &libc, .address = 1, .function = "__GI___strdup", .file = "a/b.c", .line = 7},
        {.address = 2},
    };
    struct trace trace = {0};
    for (size_t i = 0; i < COUNT_OF(locations); i++)
        VECTOR_PUSH(&trace.at, &locations[i]);
    for (int kind = 0; kind <= LEAK_FREED; kind++) {
        const struct suppression *rule = suppression_for(set, &trace, kind);
        if (rule && (!rule->name || !rule->line || !rule->kinds))
            abort();
    }
    trace_free(&trace);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char path[] = "rules";
    struct suppressions set = {0};
    const char *error = suppressions_parse(&set, path, (const char *)data, size);
    if (error &&
        (strncmp(error, path, strlen(path)) != 0 || strtol(error + sizeof path, NULL, 10) < 1))
        abort();
    try_rules(&set);
    suppressions_free(&set);
    return 0;
}
