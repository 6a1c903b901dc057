// For each argument in turn: loads that library, prints its address, shows a stack through it and
// unloads it. In "A:B", B takes the place of A's file once A is loaded.
#include <string.h>

#include "test/unwind/allocator_hook.h"
#include "test/unwind/show.h"

// The loader allocates while a library is mapped and not yet announced.
static void on_allocation(struct unwind_start caller)
{
    static struct unwind_trace *own;
    if (trace && !own)
        own = new_trace(DEPTH);
    if (own)
        walk_from(own, caller);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        char *replacement = argv[i];
        char *path = strsep(&replacement, ":");
        void *library = dlopen(path, RTLD_NOW);
        if (!library || (replacement && rename(replacement, path) != 0))
            return 1;
        void (*plugin)(void (*)(void)) = (void (*)(void (*)(void)))dlsym(library, "plugin");
        fprintf(stderr, "%p\n", (void *)plugin);
        plugin(show);
        dlclose(library);
    }
    return 0;
}
