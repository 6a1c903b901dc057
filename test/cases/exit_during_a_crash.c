// A thread would exit with success as soon as the crashing one sleeps, which it does only for us.
// exit: 139
// expect: reachable hold 200000 3200000
#include "case.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

static void *volatile list;
static atomic_bool crashing;
static int *volatile nowhere;

// So many that the heap shot takes a while.
static NOINLINE void hold(void)
{
    for (int i = 0; i < 200000; i++) {
        void **node = malloc(16);
        *node = list;
        list = node;
    }
}

static void *leave(void *unused)
{
    int state = open("/proc/self/stat", O_RDONLY);
    for (char text[128] = ""; !strstr(text, ") S"); usleep(1000))
        CHECK(!crashing || pread(state, text, sizeof text - 1, 0) > 0);
    keep(unused);
    _exit(0);
}

int main(void)
{
    pthread_t thread;
    hold();
    CHECK(!pthread_create(&thread, NULL, leave, NULL));
    crashing = 1;
    *nowhere = 1;
    return 0;
}
