// Its children each lose a block in a library that only they call, and one in a plug-in that each
// loads at another address. With -DLIBRARY=name, this is such a library.
// Usage: teaching_server PLUGIN
#include "test/cases/case.h"

#ifdef LIBRARY

void LIBRARY(void);

void LIBRARY(void)
{
    keep(malloc(40));
}

#else

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum {
    CHILDREN = 12,
    GAP_BYTES = 1 << 14,
    FEWEST_GAPS = 400,
};

void in_library(void);

static NOINLINE void work(const char *path, int number)
{
    in_library();
    for (int i = 0; i < FEWEST_GAPS + number; i++)
        CHECK(mmap(NULL, GAP_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
    void *plugin = dlopen(path, RTLD_NOW);
    CHECK(plugin);
    void (*in_plugin)(void) = (void (*)(void))dlsym(plugin, "in_plugin");
    in_plugin();
    scrub();
}

int main(int count, char **words)
{
    CHECK(count == 2);
    for (int i = 0, status; i < CHILDREN; i++) {
        pid_t child = fork();
        if (child == 0) {
            work(words[1], i);
            _exit(0);
        }
        CHECK(waitpid(child, &status, 0) == child && status == 0);
    }
    return 0;
}

#endif
