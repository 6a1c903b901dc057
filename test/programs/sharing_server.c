// A small heap beside much shared memory. Its children take turns to keep a block in a global, in
// the shared memory, in a page that they then protect, nowhere, at the end of a large block, in the
// kernel, and in an inherited block.
// Usage: sharing_server [CHILDREN]
#include "test/cases/case.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum {
    CHILDREN = 28,
    SHARED_BYTES = 1 << 30,
    SMALL_BYTES = 4096,
    LARGE_WORDS = 4096,
};

static void *volatile global, *volatile in_transit;
static void **volatile large, **volatile inherited;

static NOINLINE void *make_kept(void)
{
    void *block = malloc(24);
    keep(block);
    return block;
}

static NOINLINE void work(void *volatile *place)
{
    void *block = make_kept();
    if (place)
        *place = block;
}

static NOINLINE void give_to_kernel(void)
{
    struct epoll_event event = {.data.ptr = in_transit};
    CHECK(epoll_ctl(epoll_create1(0), EPOLL_CTL_ADD, eventfd(0, 0), &event) == 0);
    in_transit = NULL;
}

int main(int count, char **words)
{
    void **shared = mmap(NULL, SHARED_BYTES, PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    void **page =
        mmap(NULL, SMALL_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(shared != MAP_FAILED && page != MAP_FAILED);
    CHECK((inherited = malloc(SMALL_BYTES)));
    for (int i = 0, status; i < (count > 1 ? strtol(words[1], NULL, 10) : CHILDREN); i++) {
        *shared = NULL;
        pid_t child = fork();
        if (child == 0) {
            CHECK((large = malloc(LARGE_WORDS * sizeof *large)));
            void *volatile *places[] = {&global,     shared,   page, NULL, &large[LARGE_WORDS - 1],
                                        &in_transit, inherited};
            work(places[i % 7]);
            give_to_kernel();
            CHECK(mprotect(page, SMALL_BYTES, PROT_READ) == 0);
            scrub();
            _exit(0);
        }
        CHECK(waitpid(child, &status, 0) == child && status == 0);
    }
    return 0;
}
