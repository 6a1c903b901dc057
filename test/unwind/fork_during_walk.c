// Shows a stack in a child that was forked while a walk held the loader's lock.
#include <link.h>
#include <pthread.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "test/unwind/show.h"

enum {
    HANG_SECONDS = 30
};

static pthread_barrier_t barrier;

static int hold_lock(struct dl_phdr_info *info, size_t size, void *unused)
{
    (void)info;
    (void)size;
    (void)unused;
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    return 1;
}

static bool visit(uintptr_t address, void *unused)
{
    (void)address;
    dl_iterate_phdr(hold_lock, unused);
    return false;
}

static void *walk(void *unused)
{
    ucontext_t context;
    getcontext(&context);
    unwind_each(&context, visit, NULL);
    return unused;
}

int main(void)
{
    pthread_t thread;
    pthread_barrier_init(&barrier, NULL, 2);
    pthread_create(&thread, NULL, walk, NULL);
    pthread_barrier_wait(&barrier);
    pid_t child = fork();
    if (child == 0) {
        alarm(HANG_SECONDS);
        unwind_set_salt(2);
        show();
        _exit(fflush(stdout));
    }
    pthread_barrier_wait(&barrier);
    pthread_join(thread, NULL);
    int status;
    return waitpid(child, &status, 0) != child || status != 0;
}
