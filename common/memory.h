// Allocation outside the recorded program. None of these returns NULL: when memory runs out they
// call the handler, which does not return. The default one prints a line and exits with status 1.
#ifndef COMMON_MEMORY_H
#define COMMON_MEMORY_H

#include <stddef.h>

void memory_on_exhaustion(void (*handler)(void));

void *xmalloc(size_t size) __attribute__((malloc, returns_nonnull));
void *xcalloc(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
void *xreallocarray(void *old, size_t count, size_t size) __attribute__((returns_nonnull));
void *xmemdup(const void *source, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *text) __attribute__((malloc, returns_nonnull));
char *xformat(const char *format, ...)
    __attribute__((malloc, returns_nonnull, format(printf, 1, 2)));

// A growing array. All zeros is an empty one; free `items` when done.
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

// Returns `items`, moved to make room for at least `wanted`.
void *vector_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
    __attribute__((returns_nonnull));

#define VECTOR_RESERVE(vector, wanted)                                                             \
    ((wanted) > (vector)->capacity                                                                 \
         ? (void)((vector)->items = vector_grow((vector)->items, &(vector)->capacity, (wanted),    \
                                                sizeof(__typeof__(*(vector)->items))))             \
         : (void)0)

// Appends an item, which must not refer to the vector itself.
#define VECTOR_PUSH(vector, ...)                                                                   \
    (VECTOR_RESERVE(vector, (vector)->count + 1),                                                  \
     (void)((vector)->items[(vector)->count++] = (__VA_ARGS__)))

// Overwrites `to`, without freeing what it held.
#define VECTOR_COPY(to, from)                                                                      \
    ((to)->items = xmemdup((from)->items, (from)->count * sizeof(__typeof__(*(from)->items))),     \
     (void)((to)->count = (to)->capacity = (from)->count))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
