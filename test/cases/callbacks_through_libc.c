// Stacks pass through libc frames back into the program: from a qsort comparison, a pthread_once
// routine and a dl_iterate_phdr callback, which allocates while the loader's lock is held.
// expect: live sort_numbers 1 16
// expect: live initialize_once 1 32
// expect: live list_objects 1 64
// stack: compare sort_numbers main
// stack: initialize initialize_once main
// stack: visit_object list_objects main
#define _GNU_SOURCE
#include "case.h"
#include <link.h>
#include <pthread.h>

static NOINLINE int compare(const void *left, const void *right)
{
    static int calls;
    if (calls++ == 0)
        keep(malloc(16));
    return *(const int *)left - *(const int *)right;
}

static NOINLINE void sort_numbers(void)
{
    int numbers[] = {5, 3, 8, 1, 9, 2, 7, 4};
    qsort(numbers, 8, sizeof *numbers, compare);
    CHECK(numbers[0] == 1);
}

static NOINLINE void initialize(void)
{
    keep(malloc(32));
}

static NOINLINE void initialize_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    CHECK(pthread_once(&once, initialize) == 0);
}

static NOINLINE int visit_object(struct dl_phdr_info *object, size_t size, void *unused)
{
    (void)object, (void)size, (void)unused;
    keep(malloc(64));
    return 1;
}

static NOINLINE void list_objects(void)
{
    CHECK(dl_iterate_phdr(visit_object, NULL) == 1);
}

int main(void)
{
    puts("calling back");
    sort_numbers();
    initialize_once();
    list_objects();
    scrub();
}
