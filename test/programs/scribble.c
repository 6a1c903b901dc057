// Usage: scribble FILL FROM SIZE BEFORE. After BEFORE allocations, fills SIZE bytes at offset FROM
// of the memory that it shares with the collector, and then works on. FILL is a byte or "random".
#include "preload/memleak.h"
#include "test/cases/case.h"

#include <string.h>

static NOINLINE void lose(void)
{
    keep(malloc(100));
}

static NOINLINE void churn(long count)
{
    while (count--) {
        void *block = malloc(32);
        keep(block);
        free(block);
    }
}

static void fill(char *start, const char *end, char **argv)
{
    size_t from = strtoul(argv[2], NULL, 0), size = strtoul(argv[3], NULL, 0);
    int byte = strcmp(argv[1], "random") ? (int)strtol(argv[1], NULL, 0) : -1;
    for (char *at = start + from; at < end && size; at++, size--)
        *(volatile char *)at = (char)(byte < 0 ? random() : byte);
}

int main(int argc, char **argv)
{
    char *starts[8], *ends[8], line[512], access[8];
    int count = 0;
    FILE *maps = fopen("/proc/self/maps", "r");
    CHECK(argc == 5 && maps);
    while (fgets(line, sizeof line, maps) && count < 8)
        if (sscanf(line, "%p-%p %4s", (void **)&starts[count], (void **)&ends[count], access) == 3)
            count += strcmp(access, "rw-s") == 0;
    CHECK(fclose(maps) == 0 && count > 0);

    lose();
    scrub();
    memleak_snapshot();
    churn(strtol(argv[4], NULL, 0));
    for (int i = 0; i < count; i++)
        fill(starts[i], ends[i], argv);
    churn(100000);
    lose();
    scrub();
    puts("done");
    return 0;
}
