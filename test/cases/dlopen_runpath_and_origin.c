// dlopen takes RUNPATH and $ORIGIN from the object that calls it, so a wrapper that becomes the
// caller breaks both. The program opens one plugin by bare name, a library another by $ORIGIN.
// build: -O2 -g -Wl,--enable-new-dtags
// lib: libhost.so -DHOST
// lib: libby_name.so -DLEAK=found_by_runpath
// lib: libby_origin.so -DLEAK=found_by_origin
// link: libhost.so
// expect: live found_by_runpath 1 48
// expect: live found_by_origin 1 48
#include "case.h"
#include <dlfcn.h>

void *host_open_plugin(void);

#if defined LEAK

void LEAK(void)
{
    keep(malloc(48));
}

#elif defined HOST

void *host_open_plugin(void)
{
    void *plugin = dlopen("$ORIGIN/libby_origin.so", RTLD_NOW);
    CHECK(plugin);
    return plugin;
}

#else

static NOINLINE void call(void *plugin, const char *name)
{
    void (*function)(void) = dlsym(plugin, name);
    CHECK(function);
    function();
}

int main(void)
{
    puts("searching");
    void *by_name = dlopen("libby_name.so", RTLD_NOW);
    CHECK(by_name);
    call(by_name, "found_by_runpath");
    call(host_open_plugin(), "found_by_origin");
    scrub();
}

#endif
