// A program that has used up its descriptors forks, and both processes end that way.
// expect: definite leak 2 64
#include "case.h"
#include <sys/resource.h>
#include <sys/wait.h>

static NOINLINE void leak(void)
{
    keep(malloc(32));
}

int main(void)
{
    CHECK(setrlimit(RLIMIT_NOFILE, &(struct rlimit){16, 16}) == 0);
    while (dup(0) >= 0) {
    }
    int status = 0;
    pid_t child = fork();
    CHECK(child == 0 || (wait(&status) == child && status == 0));
    CHECK(dup(0) < 0 && write(STDOUT_FILENO, "full\n", 5) == 5);
    leak();
    scrub();
    return 0;
}
