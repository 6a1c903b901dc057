// The boundary to the kernel. libc is bypassed: its wrappers set errno, are cancellation points,
// and may be interposed by the very library that is unwinding.
#ifndef UNWIND_SYSTEM_H
#define UNWIND_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

enum {
    SYSTEM_PAGE = 4096
}; // no system has smaller pages

// Returns the result, or minus the error number. Each processor has its own.
long system_call(long number, long first, long second, long third, long fourth, long fifth,
                 long sixth);

// Whether the page that holds `address`, or a whole range, can be read now. One call a page.
bool system_page_is_readable(uintptr_t address);
bool system_is_readable(uintptr_t address, size_t size);

bool system_stat(const char *path, struct stat *status);

struct mapping {
    void *start; // NULL if there is none
    size_t size;
};

struct mapping system_map_file(const char *path);
struct mapping system_map_zeros(size_t size);
void system_make_read_only(struct mapping mapping);
void system_unmap(struct mapping mapping);

#endif
