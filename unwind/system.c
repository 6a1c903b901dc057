#include "unwind/system.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

enum {
    NO_SUCH_OPERATION = -1,
    KERNEL_SIGSET_SIZE = 8
};

// The kernel copies the signal set in before it looks at the operation, so the error tells whether
// the set was readable. Unlike mincore this sees PROT_NONE, and sandboxes allow it.
bool system_page_is_readable(uintptr_t address)
{
    uintptr_t page = address & -(uintptr_t)SYSTEM_PAGE;
    return page && system_call(SYS_rt_sigprocmask, NO_SUCH_OPERATION, (long)page, 0,
                               KERNEL_SIGSET_SIZE, 0, 0) == -EINVAL;
}

bool system_is_readable(uintptr_t address, size_t size)
{
    if (address + size < address)
        return false;
    for (uintptr_t at = address; at < address + size; at = (at | (SYSTEM_PAGE - 1)) + 1)
        if (!system_page_is_readable(at))
            return false;
    return true;
}

bool system_stat(const char *path, struct stat *status)
{
    *status = (struct stat){0};
    return system_call(SYS_newfstatat, AT_FDCWD, (long)path, (long)status, 0, 0, 0) == 0;
}

static struct mapping map(size_t size, int protection, int flags, long descriptor)
{
    long start = system_call(SYS_mmap, 0, (long)size, protection, flags, descriptor, 0);
    return start < 0 ? (struct mapping){0} : (struct mapping){(void *)start, size};
}

struct mapping system_map_file(const char *path)
{
    int flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;
    long descriptor = system_call(SYS_openat, AT_FDCWD, (long)path, flags, 0, 0, 0);
    if (descriptor < 0)
        return (struct mapping){0};
    struct stat status = {0};
    struct mapping mapping = {0};
    if (system_call(SYS_fstat, descriptor, (long)&status, 0, 0, 0, 0) == 0 &&
        S_ISREG(status.st_mode))
        mapping = map((size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor);
    system_call(SYS_close, descriptor, 0, 0, 0, 0, 0);
    return mapping;
}

struct mapping system_map_zeros(size_t size)
{
    return map(size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
}

void system_make_read_only(struct mapping mapping)
{
    system_call(SYS_mprotect, (long)mapping.start, (long)mapping.size, PROT_READ, 0, 0, 0);
}

void system_unmap(struct mapping mapping)
{
    if (mapping.start)
        system_call(SYS_munmap, (long)mapping.start, (long)mapping.size, 0, 0, 0, 0);
}
