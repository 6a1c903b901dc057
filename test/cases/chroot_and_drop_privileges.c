// Where permitted, the program confines itself to its folder and becomes nobody. After that it
// cannot open /proc, its own libraries, or any path that was chosen when it started.
// expect: definite leak_before_confinement 1 48
// expect: definite leak_after_confinement 1 80
// expect: reachable allocate_kept 1 64
#include "case.h"
#include <errno.h>

enum {
    NOBODY = 65534
};

static void *volatile kept;

static NOINLINE void leak_before_confinement(void)
{
    keep(malloc(48));
}

static NOINLINE void leak_after_confinement(void)
{
    keep(malloc(80));
}

static NOINLINE void allocate_kept(void)
{
    kept = calloc(1, 64);
}

int main(void)
{
    leak_before_confinement();
    scrub();

    CHECK(chroot(".") == 0 || errno == EPERM);
    CHECK(chdir("/") == 0);
    CHECK(setgid(NOBODY) == 0 || errno == EPERM || errno == EINVAL);
    CHECK(setuid(NOBODY) == 0 || errno == EPERM || errno == EINVAL);

    puts("confined");
    allocate_kept();
    leak_after_confinement();
    scrub();
    return 0;
}
