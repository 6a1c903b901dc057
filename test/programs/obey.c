// Prints its pid, then the number of each signal that it gets, and obeys lines on stdin:
//   leak    lose a block of 100 bytes    churn   allocate and free a million blocks
//   hoard   keep two million blocks of 16 bytes in a list
//   anything else does nothing. Each line is echoed once it is done. It ends with its input.
// SIGTERM, SIGQUIT and the stop signals keep their default actions.
#include "test/cases/case.h"

#include <signal.h>
#include <string.h>

static void say_signal(int number)
{
    const char line[] = {(char)('0' + number / 10), (char)('0' + number % 10), '\n'};
    CHECK(write(STDOUT_FILENO, line, sizeof line) == sizeof line);
}

static NOINLINE void leak_on_request(void)
{
    keep(malloc(100));
}

static void churn(void)
{
    for (int i = 0; i < 1000000; i++) {
        void *block = malloc(32);
        keep(block);
        free(block);
    }
}

static NOINLINE void hoard(void)
{
    static void *volatile list;
    for (int i = 0; i < 2000000; i++) {
        void **node = malloc(16);
        CHECK(node);
        *node = list;
        list = (void *)node;
    }
}

int main(void)
{
    const int caught[] = {SIGHUP, SIGINT, SIGUSR1, SIGCHLD, SIGWINCH, SIGRTMIN, SIGRTMAX};
    struct sigaction action = {.sa_handler = say_signal, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++)
        CHECK(sigaction(caught[i], &action, NULL) == 0);
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("pid %d\n", getpid());

    for (char line[64]; fgets(line, sizeof line, stdin);) {
        if (!strcmp(line, "leak\n"))
            leak_on_request();
        if (!strcmp(line, "churn\n"))
            churn();
        if (!strcmp(line, "hoard\n"))
            hoard();
        scrub();
        printf("done %s", line);
    }
    return 0;
}
