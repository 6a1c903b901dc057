#include "preload/process/fork.h"

#include "preload/arch/stubs.h"
#include "preload/export.h"
#include "preload/lock.h"
#include "preload/next.h"
#include "preload/notes.h"
#include "preload/process/ending.h"
#include "preload/recorder.h"
#include "preload/stacks.h"
#include "preload/symbols.h"
#include "preload/transport/pipe.h"

#include <fcntl.h>
#include <link.h>
#include <stdarg.h>
#include <sys/syscall.h>

int __register_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void),
                      void *module);

void fork_do_without_wiping(void)
{
    // The first handler to be registered runs first in the child, before any that may allocate.
    __register_atfork(NULL, NULL, recorder_forget_parent, NULL);
    note_warning("MADV_WIPEONFORK is refused here, so a child that the program makes by a clone "
                 "instruction of its own, without libc, would be taken for its parent");
}

// Another thread could unload a module while its tables are read, and so could the code that a
// signal handler has interrupted. A later version means that there are other namespaces to mind.
static bool modules_stand_still(void)
{
    if (lock_threaded())
        return false;
    // The program may have a stale copy of it.
    const struct r_debug *loader = symbol_in(&next.loader, "_r_debug");
    return loader && loader->r_version == 1 && loader->r_state == RT_CONSISTENT;
}

static void learn_from_children(void)
{
    struct lessons *lessons = &recorder_channel->lessons;
    if (recorder_settings.pipe || lessons->learned == lessons->taught || !modules_stand_still())
        return;
    for (int i = 0; i < LESSON_SLOTS && position_before(lessons->learned, lessons->taught); i++) {
        struct lesson lesson = channel_lessons(recorder_channel)[lessons->learned % LESSON_SLOTS];
        lessons->learned++;
        stacks_learn(lesson);
    }
}

fork_ticket fork_begin(void)
{
    bool active = recorder_active();
    if (!active)
        ending_give_way();
    stacks_before_fork();
    if (!active || recorder_settings.no_children)
        return NULL;
    learn_from_children();
    fork_ticket ticket =
        &recorder_channel->children[recorder_channel->forks_begun++ % CHANNEL_CHILDREN];
    *ticket = 0;
    return ticket;
}

long fork_end(fork_ticket ticket, long result)
{
    if (result == 0 && recorder_page.pid)
        recorder_forget_parent();
    if (ticket && result == 0) {
        recorder_active();
    } else if (ticket && result < 0) {
        *ticket = -1;
        recorder_channel->forks_failed++;
    } else if (ticket) {
        *ticket = (int32_t)result;
        pipe_flush();
    }
    return result;
}

EXPORT pid_t fork(void)
{
    fork_ticket ticket = fork_begin();
    return (pid_t)fork_end(ticket, next.fork());
}

EXPORT pid_t _Fork(void)
{
    fork_ticket ticket = fork_begin();
    return (pid_t)fork_end(ticket, next._Fork());
}

EXPORT pid_t forkpty(int *master, char *name, const struct termios *settings,
                     const struct winsize *size)
{
    fork_ticket ticket = fork_begin();
    return (pid_t)fork_end(ticket, next.forkpty(master, name, settings, size));
}

// libc's own would fork and exit behind our back.
EXPORT int daemon(int keep_folder, int keep_streams)
{
    pid_t child = fork();
    if (child > 0)
        stub_exit_now(0);
    if (child < 0 || setsid() < 0)
        return -1;
    if (!keep_folder)
        (void)!chdir("/");
    if (keep_streams)
        return 0;
    int null = (int)next.syscall(SYS_openat, AT_FDCWD, "/dev/null", O_RDWR);
    if (null < 0)
        return -1;
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        dup2(null, fd);
    if (null > STDERR_FILENO)
        next.syscall(SYS_close, null);
    return 0;
}

struct clone_start {
    int (*function)(void *);
    void *argument;
    fork_ticket ticket;
};

// The child has its own copy of the wrapper's frame. Its thread-local storage may be blank.
static int run_copy(void *data)
{
    const struct clone_start *start = data;
    fork_end(start->ticket, 0);
    stub_exit_now(start->function(start->argument));
}

void *hook_vfork(void)
{
    recorder_begin();
    recorder_was_lent = true;
    return (void *)next.vfork;
}

EXPORT int clone(int (*function)(void *), void *stack, int flags, void *argument, ...)
{
    va_list rest;
    va_start(rest, argument);
    pid_t *parent_tid = va_arg(rest, pid_t *);
    void *tls = va_arg(rest, void *);
    pid_t *child_tid = va_arg(rest, pid_t *);
    va_end(rest);

    if (flags & CLONE_VM || !function) {
        recorder_active();
        if (!(flags & CLONE_THREAD))
            recorder_was_lent = true;
        // libc does not know of this thread, but from here on our counters must.
        if (!(flags & CLONE_VFORK))
            lock_threads_seen = true;
        if (!(flags & (CLONE_VFORK | CLONE_THREAD)))
            recorder_has_siblings = true;
        return next.clone(function, stack, flags, argument, parent_tid, tls, child_tid);
    }
    struct clone_start start = {function, argument, fork_begin()};
    pipe_flush(); // with CLONE_VFORK there is no chance afterwards
    pipe_share_with_child(flags & CLONE_FILES);
    int result = next.clone(run_copy, stack, flags, &start, parent_tid, tls, child_tid);
    pipe_share_with_child(false);
    return (int)fork_end(start.ticket, result);
}
