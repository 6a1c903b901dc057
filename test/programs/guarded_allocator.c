// A debugging allocator with no malloc_usable_size: a header before each block, a guard byte after.
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void *__libc_malloc(size_t size);
void __libc_free(void *block);

enum {
    GUARD = 0x5a
};

struct header {
    size_t size;
    uint64_t nonsense; // where glibc would look for a size
};

static void *allocate(size_t size)
{
    struct header *header = __libc_malloc(sizeof *header + size + 1);
    *header = (struct header){size, UINT64_C(1) << 60};
    ((char *)(header + 1))[size] = GUARD;
    return header + 1;
}

static size_t checked_size(const char *block)
{
    size_t size = ((const struct header *)block)[-1].size;
    if (block[size] != GUARD)
        abort();
    return size;
}

static void release(void *block)
{
    if (!block)
        return;
    checked_size(block);
    __libc_free((struct header *)block - 1);
}

void *malloc(size_t size)
{
    return allocate(size);
}

void *calloc(size_t count, size_t size)
{
    return memset(allocate(count * size), 0, count * size);
}

void *realloc(void *old, size_t size)
{
    void *block = allocate(size);
    if (old)
        memcpy(block, old, checked_size(old) < size ? checked_size(old) : size);
    release(old);
    return block;
}

void free(void *block)
{
    release(block);
}
