// Kills each of its children as soon as it is forked.
#include "test/cases/case.h"

#include <signal.h>
#include <sys/wait.h>

int main(void)
{
    for (int i = 0; i < 50; i++) {
        pid_t child = fork();
        if (child == 0)
            for (;;)
                pause();
        CHECK(child > 0 && kill(child, SIGKILL) == 0 && wait(NULL) == child);
    }
    return 0;
}
