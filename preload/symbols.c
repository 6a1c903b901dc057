#include "preload/symbols.h"

#include <sys/auxv.h>

enum {
    VERSION_HIDDEN = 0x8000
};

struct query {
    const struct object *object;
    const char *name;
    void (*visit)(const struct object *, ElfW(Sym) *, void *);
    void *data;
};

// Not strcmp: a sanitizer's may not be ready when it first calls us.
static bool is_same(const char *first, const char *second)
{
    for (; *first && *first == *second; first++)
        second++;
    return *first == *second;
}

static void try_entry(const struct query *query, uint32_t index)
{
    ElfW(Sym) *symbol = &query->object->symbols[index];
    if (symbol->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) != STT_TLS &&
        is_same(query->object->strings + symbol->st_name, query->name))
        query->visit(query->object, symbol, query->data);
}

static void search_gnu_table(const struct query *query, const uint32_t *table)
{
    uint32_t hash = 5381;
    for (const char *c = query->name; *c; c++)
        hash = hash * 33 + (unsigned char)*c;
    uint32_t bucket_count = table[0], first_hashed = table[1], filter_words = table[2];
    const uint32_t *buckets = (const uint32_t *)((const ElfW(Addr) *)&table[4] + filter_words);
    const uint32_t *chain = buckets + bucket_count;
    uint32_t index = bucket_count ? buckets[hash % bucket_count] : 0;
    for (bool last = index == STN_UNDEF; !last; index++) {
        uint32_t stored = chain[index - first_hashed];
        if ((stored | 1) == (hash | 1))
            try_entry(query, index);
        last = stored & 1;
    }
}

static void search_sysv_table(const struct query *query, const uint32_t *table)
{
    uint32_t hash = 0;
    for (const char *c = query->name; *c; c++) {
        hash = (hash << 4) + (unsigned char)*c;
        hash = (hash ^ ((hash >> 24) & 0xf0)) & 0x0fffffff;
    }
    const uint32_t *buckets = &table[2], *chain = buckets + table[0];
    for (uint32_t index = table[0] ? buckets[hash % table[0]] : 0; index; index = chain[index])
        try_entry(query, index);
}

void symbol_each_entry(const struct object *object, const char *name,
                       void (*visit)(const struct object *, ElfW(Sym) *, void *), void *data)
{
    struct query query = {object, name, visit, data};
    if (object->gnu_hash)
        search_gnu_table(&query, object->gnu_hash);
    else if (object->sysv_hash)
        search_sysv_table(&query, object->sysv_hash);
}

static void take_default_version(const struct object *object, ElfW(Sym) * symbol, void *result)
{
    if (object->versions && (object->versions[symbol - object->symbols] & VERSION_HIDDEN))
        return;
    void *address = (void *)(object->bias + symbol->st_value);
    if (ELF64_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC)
        address = ((void *(*)(unsigned long))address)(getauxval(AT_HWCAP));
    *(void **)result = address;
}

void *symbol_in(const struct object *object, const char *name)
{
    void *address = NULL;
    symbol_each_entry(object, name, take_default_version, (void *)&address);
    return address;
}

struct lookup {
    const char *name;
    bool searching;
    void *address;
};

static bool look_in(const struct object *object, void *data)
{
    struct lookup *lookup = data;
    if (lookup->searching)
        lookup->address = symbol_in(object, lookup->name);
    else
        lookup->searching = object_holds(object, (void *)look_in);
    return lookup->address;
}

static void *find(const char *name, bool from_first)
{
    struct lookup lookup = {.name = name, .searching = from_first};
    object_each(look_in, &lookup);
    return lookup.address;
}

void *symbol_first(const char *name)
{
    return find(name, true);
}

void *symbol_next(const char *name)
{
    return find(name, false);
}
