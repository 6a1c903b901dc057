// Loads GLib by dlopen, keeps 100 list nodes, and prints what it sees of runtimes' variables.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static void *volatile kept;

int main(void)
{
    void *glib = dlopen("libglib-2.0.so.0", RTLD_NOW | RTLD_LOCAL);
    if (!glib)
        return 1;
    void *(*prepend)(void *, void *) = (void *(*)(void *, void *))dlsym(glib, "g_list_prepend");
    const char *(*ask_glib)(const char *) = (const char *(*)(const char *))dlsym(glib, "g_getenv");
    for (int i = 0; i < 100; i++)
        kept = prepend(kept, NULL);
    const char *names[] = {"G_SLICE", "GLIBCXX_FORCE_NEW", "PYTHONMALLOC", "PYTHONPERFSUPPORT"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++)
        if (getenv(names[i]) || ask_glib(names[i]))
            printf("%s=%s\n", names[i], ask_glib(names[i]));
    return 0;
}
