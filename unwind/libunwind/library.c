#include "unwind/libunwind/library.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <string.h>
#include <sys/syscall.h>

#include "unwind/arch.h"
#include "unwind/system.h"

#define LIBRARY_NAME "libunwind.so.8"

enum {
    MAX_SYMBOL = 64,
    LIBUNWIND_FAILURE = -1
};

// How unw_accessors_t begins.
struct accessors {
    void (*find_proc_info)(void);
    void (*put_unwind_info)(void);
    void (*get_dyn_info_list_addr)(void);
    int (*access_mem)(void *space, uintptr_t address, uintptr_t *value, int write, void *data);
};

static bool (*read_word)(uintptr_t address, uintptr_t *value);

// Only a program that uses libunwind itself ever writes.
static int access_memory(void *space, uintptr_t address, uintptr_t *value, int write, void *data)
{
    (void)space;
    (void)data;
    if (!write)
        return read_word(address, value) ? 0 : LIBUNWIND_FAILURE;
    *(uintptr_t *)address = *value;
    return 0;
}

static void *find(void *handle, const char *prefix, const char *name)
{
    const char *parts[] = {prefix, arch_libunwind.target, name};
    char symbol[MAX_SYMBOL] = {0};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        memcpy(symbol + strlen(symbol), parts[i], strlen(parts[i]));
    return dlsym(handle, symbol);
}

static long next_free_descriptor(long descriptor)
{
    while (system_call(SYS_fcntl, descriptor, F_GETFD, 0, 0, 0, 0) >= 0)
        descriptor++;
    return descriptor;
}

// libunwind's first call opens a pipe, to test addresses by writing from them. It would keep the
// two lowest descriptors, and read from them even once the program had put its own files there.
// With our reader in place the pipe is never used, so it can go.
static void initialise(struct libunwind *library, struct accessors *(*get_accessors)(void *))
{
    long first = next_free_descriptor(0);
    long second = next_free_descriptor(first + 1);
    get_accessors(library->space)->access_mem = access_memory;
    long flags = system_call(SYS_fcntl, second, F_GETFL, 0, 0, 0, 0);
    if (flags == (O_WRONLY | O_NONBLOCK)) {
        system_call(SYS_close, first, 0, 0, 0, 0, 0);
        system_call(SYS_close, second, 0, 0, 0, 0, 0);
    }
}

const char *libunwind_open(struct libunwind *library,
                           bool (*read)(uintptr_t address, uintptr_t *value))
{
    void *handle = dlopen(LIBRARY_NAME, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!handle)
        return dlerror();
    void *const *space = find(handle, "_UL", "_local_addr_space");
    struct accessors *(*get_accessors)(void *) = find(handle, "_U", "_get_accessors");
    library->start = find(handle, "_UL", "_init_local2");
    library->step = find(handle, "_UL", "_step");
    library->get_register = find(handle, "_UL", "_get_reg");
    library->flush_cache = find(handle, "_U", "_flush_cache");
    if (!space || !get_accessors || !library->start || !library->step || !library->get_register ||
        !library->flush_cache)
        return LIBRARY_NAME " is too old: version 1.3 or later is needed";
    library->space = *space;
    read_word = read;
    initialise(library, get_accessors);
    return NULL;
}
