// A tiny JIT that writes a perf map, as any runtime may. It leaks 111 bytes from a function that
// the map names, and 222 and 333 from ones whose lines are malformed and half written. It prints
// the map's path. With an argument it gives the map to another user.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// Calls its second argument with its first, in a frame with a frame pointer.
#ifdef __x86_64__
// push %rbp; mov %rsp,%rbp; call *%rsi; pop %rbp; ret
static const unsigned char code[] = {0x55, 0x48, 0x89, 0xe5, 0xff, 0xd6, 0x5d, 0xc3};
#else
// stp x29,x30,[sp,#-16]!; mov x29,sp; blr x1; ldp x29,x30,[sp],#16; ret
static const unsigned code[] = {0xa9bf7bfd, 0x910003fd, 0xd63f0020, 0xa8c17bfd, 0xd65f03c0};
#endif

enum {
    FUNCTIONS = 3,
    SPACING = 64,
    NOBODY = 65534
};

static void *volatile kept[FUNCTIONS];

int main(int argc, char **argv)
{
    (void)argv;
    char *page = mmap(NULL, FUNCTIONS * SPACING, PROT_READ | PROT_WRITE | PROT_EXEC,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char path[64];
    snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
    FILE *map = fopen(path, "w");
    if (page == MAP_FAILED || !map || (argc > 1 && fchown(fileno(map), NOBODY, NOBODY) != 0))
        return 1;
    puts(path);
    fprintf(map, "%p size malformed\n", page + SPACING);
    fprintf(map, "%p %zx py::generated:/app/main.py\n", page, sizeof code);
    fprintf(map, "%p %zx half_writ", page + 2 * SPACING, sizeof code);
    fclose(map);
    for (size_t i = 0; i < FUNCTIONS; i++) {
        char *start = memcpy(page + i * SPACING, code, sizeof code);
        __builtin___clear_cache(start, start + sizeof code);
        kept[i] = ((void *(*)(size_t, void *(*)(size_t)))start)(111 * (i + 1), malloc);
    }
    return 0;
}
