// Threads run on stacks from malloc, mmap and static data. The dead part of the last two is not
// a root.
// expect: reachable held 3 72
// expect: definite dropped 2 80
// stack: dropped work
#include "case.h"
#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>

enum {
    STACK_SIZE = 1 << 18
};

static _Alignas(4096) char static_stack[STACK_SIZE];
static _Atomic pid_t threads[3];
static _Atomic int ready;

static NOINLINE void held(void *volatile *slot)
{
    *slot = malloc(24);
}

static NOINLINE void dropped(void)
{
    void *volatile deep[16000];
    deep[0] = malloc(40);
    keep((void *)deep);
}

static void *work(void *drops)
{
    void *volatile slot;
    held(&slot);
    if (drops)
        dropped();
    scrub();
    threads[ready++] = (pid_t)syscall(SYS_gettid);
    pause();
    return NULL;
}

// Where ptrace is refused, only a sleeping thread's stack pointer is known.
static bool sleeps(pid_t thread)
{
    char text[256];
    snprintf(text, sizeof text, "/proc/self/task/%d/stat", thread);
    FILE *file = thread ? fopen(text, "r") : NULL;
    // In a new pid namespace with the old /proc, there is no telling.
    if (!file)
        return thread;
    CHECK(fgets(text, sizeof text, file) && fclose(file) == 0);
    return strstr(text, ") S ");
}

int main(void)
{
    void *stacks[] = {
        static_stack, malloc(STACK_SIZE),
        mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)};
    for (int i = 0; i < 3; i++) {
        pthread_t thread;
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstack(&attributes, stacks[i], STACK_SIZE);
        CHECK(pthread_create(&thread, &attributes, work, i == 1 ? NULL : &ready) == 0);
    }
    for (int i = 0; i < 3; i++)
        while (!sleeps(threads[i]))
            usleep(1000);
    return 0;
}
