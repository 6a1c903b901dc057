#include "tools/report/base/kind.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static const struct {
    const char *name, *phrase;
} words[] = {
    [LEAK_DEFINITE] = {"definite", "definitely lost"},
    [LEAK_INDIRECT] = {"indirect", "indirectly lost"},
    [LEAK_POSSIBLE] = {"possible", "possibly lost"},
    [LEAK_REACHABLE] = {"reachable", "still reachable"},
    [LEAK_UNSCANNED] = {"unscanned", "unscanned"},
    [LEAK_FREED] = {NULL, "freed"},
};

const char *leak_kind_name(enum leak_kind kind)
{
    return words[kind].name;
}

const char *leak_kind_phrase(enum leak_kind kind)
{
    return words[kind].phrase;
}

bool leak_kind_parse(const char *name, enum leak_kind *kind)
{
    for (int each = 0; each < LEAK_KIND_COUNT; each++) {
        if (strcmp(name, words[each].name) == 0) {
            *kind = each;
            return true;
        }
    }
    return false;
}

static bool add_word(const char *word, unsigned *set)
{
    enum leak_kind kind;
    if (leak_kind_parse(word, &kind))
        *set |= 1U << kind;
    else if (strcmp(word, "all") == 0)
        *set = LEAK_ALL_KINDS;
    else
        return strcmp(word, "none") == 0;
    return true;
}

bool leak_kinds_parse(const char *list, unsigned *set)
{
    static const char separators[] = ", \t";
    char *copy = xstrdup(list);
    char *rest;
    char *word = strtok_r(copy, separators, &rest);
    bool valid = word != NULL;
    for (*set = 0; valid && word; word = strtok_r(NULL, separators, &rest))
        valid = add_word(word, set);
    free(copy);
    return valid;
}
