// Threads run on stacks from malloc, mmap and static data. The dead part of the last two is no
// root. expect: reachable held 3 72 expect: definite dropped 2 80 stack: dropped work
#include "case.h"
#include <pthread.h>
#include <sys/mman.h>

enum {
    STACK_SIZE = 1 << 18
};

static _Alignas(4096) char static_stack[STACK_SIZE];
static pthread_barrier_t ready;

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
    pthread_barrier_wait(&ready);
    pause();
    return NULL;
}

int main(void)
{
    void *stacks[] = {
        static_stack, malloc(STACK_SIZE),
        mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)};
    pthread_barrier_init(&ready, NULL, 4);
    for (int i = 0; i < 3; i++) {
        pthread_t thread;
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstack(&attributes, stacks[i], STACK_SIZE);
        CHECK(pthread_create(&thread, &attributes, work, i == 1 ? NULL : &ready) == 0);
    }
    pthread_barrier_wait(&ready);
    return 0;
}
