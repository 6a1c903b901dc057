#include "collector/freeze/copy.h"

#include "collector/remote/rights.h"
#include "collector/run.h"
#include "common/procfs.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/close_range.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define COPY_NAME "memleak-copy"

enum {
    LINGERING_S = 30,
    CLONE_ATTEMPTS = 4,
    NAP_US = 200,
    MOST_NAPS = 5000,
    RESTART_AFTER_SIGNAL = 513, // the kernel's ERESTARTNOINTR
};

void copies_free(struct copies *copies)
{
    free(copies->children.items);
    *copies = (struct copies){0};
}

static bool is_same_link(pid_t tid, const char *one, const char *other)
{
    char path[64], targets[2][64] = {"", ""};
    for (int i = 0; i < 2; i++) {
        snprintf(path, sizeof path, "/proc/%d/ns/%s", tid, i ? other : one);
        (void)!readlink(path, targets[i], sizeof targets[i] - 1);
    }
    return strcmp(targets[0], targets[1]) == 0;
}

static const char *why_not_to_borrow(const struct paused_thread *thread)
{
    pid_t tid = thread->state.tid;
    if (rights_task_has_own_filter(tid))
        return "its own seccomp filter might kill it for a fork";
    // The first child in a namespace is its init, and ends it by ending.
    if (!is_same_link(tid, "pid", "pid_for_children") ||
        !is_same_link(tid, "time", "time_for_children"))
        return "its next child is meant for a new namespace";
    return NULL;
}

// Returns NULL and the thread, or why there is none.
static const char *choose_thread(struct pause *pause, struct paused_thread **chosen)
{
    const char *why = "it has no thread left";
    for (size_t i = 0; why && i < pause->threads.count; i++) {
        *chosen = &pause->threads.items[i];
        if ((*chosen)->stage == THREAD_STOPPED || (*chosen)->stage == THREAD_ASKED)
            why = why_not_to_borrow(*chosen);
    }
    if (why || (*chosen)->stage == THREAD_STOPPED)
        return why;
    int signal = rights_allow(RIGHT_PTRACE) ? loan_seize((*chosen)->state.tid) : -1;
    if (signal < 0)
        return rights_explain_refusal((*chosen)->state.tid);
    (*chosen)->stage = THREAD_STOPPED;
    (*chosen)->signal = signal;
    return NULL;
}

static bool try_to_reap(struct loan *thread, pid_t child)
{
    return loan_call(thread, SYS_wait4, (uint64_t)child, 0, __WCLONE | WNOHANG) != 0;
}

static void reap_children(struct loan *thread, struct copies *copies)
{
    size_t kept = 0;
    for (size_t i = 0; i < copies->children.count; i++)
        if (!try_to_reap(thread, copies->children.items[i]))
            copies->children.items[kept++] = copies->children.items[i];
    copies->children.count = kept;
}

static bool is_subreaper(struct loan *thread)
{
    return loan_call(thread, SYS_prctl, PR_GET_CHILD_SUBREAPER, thread->scratch) != 0 ||
           (int)ptrace(PTRACE_PEEKDATA, thread->tid, thread->scratch, NULL);
}

// Sharing the table of descriptors opens none a second time. Returns the child's own pid.
static long clone_from(struct loan *parent, uint64_t flags, struct loan *child)
{
    long result = -RESTART_AFTER_SIGNAL;
    for (int i = 0; i < CLONE_ATTEMPTS && result == -RESTART_AFTER_SIGNAL; i++)
        result = loan_call_with(parent, SYS_clone, (uint64_t[6]){flags | CLONE_FILES}, child);
    return result == -RESTART_AFTER_SIGNAL ? -EINTR : result;
}

static long make_orphan(struct loan *thread, struct loan *copy)
{
    struct loan between = {0};
    long pid = clone_from(thread, CLONE_VM, &between);
    if (pid < 0)
        return pid;
    long result = clone_from(&between, 0, copy);
    loan_exit(&between);
    // If pause_reap has taken the exit, the kernel may still be handing the zombie to its parent.
    for (int naps = 0; !try_to_reap(thread, (pid_t)pid) && naps < MOST_NAPS; naps++)
        usleep(NAP_US);
    return result;
}

// A container's first process may never reap, and then each orphan would use up a pid for good.
static bool orphans_linger(struct copies *copies)
{
    if (copies->watched_orphan && run_seconds() > copies->watched_since + LINGERING_S) {
        struct procfs_stat orphan = procfs_stat(copies->watched_orphan);
        copies->orphans_linger = orphan.state == 'Z' && strcmp(orphan.name, COPY_NAME) == 0;
        copies->watched_orphan = 0;
    }
    return copies->orphans_linger;
}

static long make_copy(struct loan *thread, struct loan *copy, struct copies *copies,
                      bool no_orphans)
{
    reap_children(thread, copies);
    if (no_orphans || orphans_linger(copies) || is_subreaper(thread)) {
        long pid = clone_from(thread, 0, copy);
        if (pid > 0)
            VECTOR_PUSH(&copies->children, (pid_t)pid);
        return pid;
    }
    long pid = make_orphan(thread, copy);
    if (!copies->watched_orphan) {
        copies->watched_orphan = copy->tid;
        copies->watched_since = run_seconds();
    }
    return pid;
}

char *copy_make(struct frozen_copy *copy, struct pause *pause, const struct message_layout *layout,
                struct copies *copies, bool no_orphans)
{
    *copy = (struct frozen_copy){0};
    struct paused_thread *thread = NULL;
    const char *why = !layout->loan_stub ? "the library has yet to say where it is"
                      : pause->refusal   ? pause->refusal
                                         : choose_thread(pause, &thread);
    if (why)
        return xstrdup(why);
    struct loan loan;
    bool borrowed =
        loan_begin(&loan, thread->state.tid, thread->state.own_tid, thread->signal, layout);
    thread->signal = 0;
    if (!borrowed)
        return xstrdup("a thread could not be made to fork");
    long pid = make_copy(&loan, &copy->loan, copies, no_orphans);
    loan_end(&loan);
    restart_excuse(pause->restarts, thread->state.tid);
    if (pid < 0)
        return xformat("it could not be forked: %s", strerror((int)-pid));

    // Descriptors close when the program ends, and signals to its group do not reach the copy.
    long result = loan_call(&copy->loan, SYS_close_range, 0, UINT32_MAX, CLOSE_RANGE_UNSHARE);
    if (result >= 0)
        result = loan_call(&copy->loan, SYS_setsid, 0);
    if (result < 0) {
        loan_exit(&copy->loan);
        return xformat("a copy could not give up its descriptors: %s", strerror((int)-result));
    }
    remote_open(&copy->remote, copy->loan.tid, (pid_t)pid, 0);
    return NULL;
}

void copy_settle(struct frozen_copy *copy)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/oom_score_adj", copy->loan.tid);
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd >= 0) {
        (void)!write(fd, "1000", 4);
        close(fd);
    }
    const union {
        char text[16];
        uint64_t words[2];
    } name = {COPY_NAME};
    for (size_t i = 0; i < COUNT_OF(name.words); i++)
        ptrace(PTRACE_POKEDATA, copy->loan.tid, copy->loan.scratch + i * sizeof(uint64_t),
               name.words[i]);
    loan_call(&copy->loan, SYS_prctl, PR_SET_NAME, copy->loan.scratch);
}

void copy_end(struct frozen_copy *copy)
{
    loan_exit(&copy->loan);
    remote_close(&copy->remote);
}
