#include "collector/scan/settle.h"

#include "collector/run.h"
#include "collector/space/live.h"
#include "common/procfs.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/syscall.h>

// On a busy machine few rounds fit in the usual time, and the process is slow anyway.
enum {
    LEAST_ROUNDS = 100,
    LONGEST_NAP_US = 2000
};
static const double FUSSY_S = 0.03, PATIENCE_S = 0.25, UTMOST_PATIENCE_S = 2;

struct search {
    struct malloc_code code;
    // Whether to move a thread on from where the heap is most likely whole. That cannot go on for
    // long: another of libc's locks may be held for good, by a thread that waits for input.
    bool is_fussy;
};

struct malloc_code settle_find_allocator(const struct remote *remote)
{
    struct space *space = live_space_new(remote, maps_read(remote->maps_fd));
    struct malloc_code code = malloc_code_find(space);
    space_free(space);
    return code;
}

// The kernel shows the system call's number or -1 first, and the program counter last.
static bool is_inside(pid_t tid, const void *data)
{
    const struct search *search = data;
    char text[256];
    if (!procfs_read(tid, "syscall", text, sizeof text) || !strrchr(text, ' '))
        return false;
    long call = strtol(text, NULL, 10);
    uint64_t at = strtoull(strrchr(text, ' '), NULL, 16);
    if ((call < 0 && malloc_code_has(search->code.own, at)) || call == SYS_brk ||
        call == SYS_mremap)
        return true;
    return search->is_fussy && (malloc_code_has(search->code.locks, at) || call == SYS_mmap ||
                                call == SYS_munmap || call == SYS_mprotect || call == SYS_madvise);
}

void settle_threads(struct pause *pause, struct remote *remote, struct malloc_code code)
{
    struct search search = {code, true};
    double started = run_seconds(), spent = 0;
    for (int round = 0; spent < (round < LEAST_ROUNDS ? UTMOST_PATIENCE_S : PATIENCE_S); round++) {
        // A thread may need a while to get a processor.
        unsigned nap = (unsigned)MIN(spent * 1e6 / 16, LONGEST_NAP_US);
        if (!pause_move_on(pause, remote, nap, is_inside, &search))
            break;
        spent = run_seconds() - started;
        search.is_fussy = spent < FUSSY_S;
    }
    for (size_t i = 0; i < pause->threads.count; i++) {
        struct paused_thread *thread = &pause->threads.items[i];
        thread->state.may_be_in_malloc = !search.is_fussy || thread->stage == THREAD_RUNNING;
    }
}
