// A program starts with its standard streams closed, few descriptors, no room for files and a
// modest address space. It is recorded, and finds the streams still closed.
// expect: definite leak 1 32
#include "case.h"
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>

static NOINLINE void leak(void)
{
    keep(malloc(32));
}

int main(int argc, char **argv)
{
    if (argc == 1) {
        CHECK(setrlimit(RLIMIT_NOFILE, &(struct rlimit){8, 8}) == 0);
        CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0}) == 0);
        CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){64 << 20, 64 << 20}) == 0);
        closefrom(0);
        return execl(argv[0], argv[0], "again", NULL);
    }
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        CHECK(fcntl(fd, F_GETFD) < 0);
    CHECK(prctl(PR_SET_DUMPABLE, 0) == 0);
    leak();
    scrub();
    return 0;
}
