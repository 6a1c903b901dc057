// The children of vfork take their time, and call wrapped functions on their way to exec.
#include "test/cases/case.h"

#include <signal.h>
#include <sys/wait.h>

static NOINLINE pid_t spawn(void)
{
    pid_t child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (child)
        return child;
    usleep(20000); // NOLINT(clang-analyzer-unix.Vfork): as shells and Python do
    signal(SIGINT, SIG_DFL);
    execl("/bin/true", "true", NULL);
    _exit(1);
}

int main(void)
{
    for (int i = 0; i < 5; i++) {
        int status;
        pid_t child = spawn();
        CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
    }
    return 0;
}
