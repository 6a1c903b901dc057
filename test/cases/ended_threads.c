// An ended thread's stack, storage, argument and collected result keep nothing alive, though glibc
// keeps the stack. A result that can still be collected is not lost.
// expect: definite on_stack 3 30
// expect: definite in_storage 3 60
// expect: definite argument 3 90
// expect: definite result 2 80
// expect: reachable result 1 40
#include "case.h"
#include <pthread.h>
#include <signal.h>
#include <sys/syscall.h>

enum {
    STACK_SIZE = 1 << 18
};

static __thread void *volatile stored;
static volatile long last_tid;

#define ALLOCATE(name, size)                                                                       \
    static NOINLINE void *name(void)                                                               \
    {                                                                                              \
        void *block = malloc(size);                                                                \
        keep(block);                                                                               \
        return block;                                                                              \
    }

ALLOCATE(on_stack, 10)
ALLOCATE(in_storage, 20)
ALLOCATE(argument, 30)
ALLOCATE(result, 40)

static void *work(void *unused)
{
    void *volatile local = on_stack();
    (void)unused, (void)local;
    stored = in_storage();
    last_tid = syscall(SYS_gettid);
    return result();
}

static NOINLINE pthread_t run_to_end(pthread_attr_t *attributes)
{
    pthread_t thread;
    last_tid = 0;
    CHECK(pthread_create(&thread, attributes, work, argument()) == 0);
    while (!last_tid || syscall(SYS_tgkill, getpid(), last_tid, 0) == 0)
        usleep(100);
    return thread;
}

int main(void)
{
    pthread_attr_t detached;
    pthread_attr_init(&detached);
    pthread_attr_setstacksize(&detached, STACK_SIZE);
    pthread_attr_setdetachstate(&detached, PTHREAD_CREATE_DETACHED);
    run_to_end(NULL);
    CHECK(pthread_join(run_to_end(NULL), NULL) == 0);
    run_to_end(&detached);
    scrub();
    return 0;
}
