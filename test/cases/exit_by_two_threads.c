// One thread leaves an exit handler while another, also in exit, has run all the rest.
// expect: definite lose 1 40
#define _GNU_SOURCE
#include "case.h"

#include <pthread.h>
#include <semaphore.h>
#include <time.h>

static sem_t handling, flushing;

static NOINLINE void lose(void)
{
    keep(malloc(40));
}

// A newer glibc lets only one thread into exit, and then the flush never comes.
static void wait_for_flush(void)
{
    sem_post(&handling);
    sem_timedwait(&flushing, &(struct timespec){.tv_sec = time(NULL) + 3});
}

static ssize_t flush_slowly(void *cookie, const char *bytes, size_t size)
{
    keep(cookie);
    keep((void *)bytes);
    sem_post(&flushing);
    usleep(50000);
    return (ssize_t)size;
}

static void *leave(void *unused)
{
    keep(unused);
    exit(0);
}

int main(void)
{
    pthread_t thread;
    FILE *stream = fopencookie(NULL, "w", (cookie_io_functions_t){.write = flush_slowly});
    CHECK(stream && fputc('x', stream) == 'x');
    CHECK(!sem_init(&handling, 0, 0) && !sem_init(&flushing, 0, 0) && !atexit(wait_for_flush));
    lose();
    scrub();
    CHECK(!pthread_create(&thread, NULL, leave, NULL));
    sem_wait(&handling);
    exit(0);
}
