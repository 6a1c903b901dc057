#include "tools/inspect/running.h"

#include "collector/freeze/room.h"
#include "collector/remote/rights.h"
#include "collector/run.h"
#include "collector/scan/settle.h"
#include "collector/shot/live.h"
#include "collector/space/live.h"
#include "collector/store/processes.h"
#include "common/procfs.h"
#include "tools/inspect/copy.h"

#include <elf.h>
#include <err.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/signalfd.h>
#include <time.h>
#include <unistd.h>

enum {
    ATTEMPTS = 3,
    MAX_COMMAND_SIZE = 32768,
    MAX_AUXILIARY_ENTRIES = 128,
    LONGEST_POLL_MS = 1000,
};

struct target {
    struct inspection *inspection;
    struct remote remote;
    struct restarts restarts;
    uint64_t random; // see inspection_identity

    // Of the shot under way.
    struct capture capture;
    struct space *copy; // with room, and nothing in it yet; or NULL
    uint64_t room;
    const char *refusal;
    double time;
};

static size_t read_file(pid_t pid, const char *name, void *buffer, size_t size)
{
    int fd = procfs_open(pid, name);
    ssize_t count = fd < 0 ? -1 : read(fd, buffer, size);
    if (fd >= 0)
        close(fd);
    return count > 0 ? (size_t)count : 0;
}

// A first thread that has ended shows no memory.
static bool is_alive(pid_t task, void *unused)
{
    (void)unused;
    return procfs_status(task, "VmSize");
}

static void open_target(struct target *target, pid_t given)
{
    struct inspection *inspection = target->inspection;
    pid_t pid = (pid_t)procfs_status(given, "Tgid");
    if (!procfs_is_ours())
        errx(EXIT_FAILURE, "/proc is not mounted for this pid namespace");
    if (!pid)
        errx(EXIT_FAILURE, "process %d does not exist", given);
    if (pid == getpid())
        errx(EXIT_FAILURE, "process %d is memleak-inspect itself", given);
    pid_t task = procfs_find(pid, is_alive, NULL);
    if (task <= 0)
        errx(EXIT_FAILURE, "process %d has ended, or is a thread of the kernel", pid);
    pid_t own_pid = (pid_t)procfs_status(pid, "NSpid");
    remote_open(&target->remote, task, own_pid ? own_pid : pid, (uid_t)procfs_status(pid, "Uid"));
    target->remote.needs_memory_fd |= task != pid;
    target->remote.pid = pid;
    if (target->remote.memory_fd < 0)
        errx(EXIT_FAILURE, "cannot read process %d: %s", pid, rights_explain_refusal(task));

    Elf64_auxv_t entries[MAX_AUXILIARY_ENTRIES];
    size_t count = read_file(task, "auxv", entries, sizeof entries) / sizeof *entries;
    for (size_t i = 0; i < count; i++)
        target->random = entries[i].a_type == AT_RANDOM ? entries[i].a_un.a_val : target->random;
    if (!target->random)
        errx(EXIT_FAILURE, "process %d is not a 64-bit program", pid);
    target->remote.probe = target->random;
    inspection->pid = pid;
    inspection->name = xformat("process %d", pid);
    VECTOR_RESERVE(&inspection->command, MAX_COMMAND_SIZE);
    inspection->command.count =
        read_file(task, "cmdline", inspection->command.items, MAX_COMMAND_SIZE);
}

static void *stop_and_read(void *data)
{
    struct target *target = data;
    struct capture *capture = &target->capture;
    struct subject *subject = &capture->subject;
    struct malloc_code allocator = settle_find_allocator(&target->remote);
    double started = run_seconds();
    struct pause pause;
    pause_begin(&pause, &target->remote, NULL, &target->restarts);
    settle_threads(&pause, &target->remote, allocator);
    target->refusal = pause.refusal;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    target->time = (double)now.tv_sec + (double)now.tv_nsec / 1e9;
    capture->resident_bytes = remote_resident_bytes(&target->remote);
    live_add_threads(subject, &pause, target->remote.pid);
    subject->space = live_space_new(&target->remote, maps_read(target->remote.maps_fd));
    live_ask_kernel(subject, target->remote.pid);
    if (!target->inspection->identity)
        target->inspection->identity =
            inspection_identity(subject->space, target->random, target->remote.own_pid);
    capture->copied = target->copy && copy_fill(target->copy, subject->space, target->room);
    if (capture->copied) {
        subject->space = target->copy;
    } else {
        space_free(target->copy);
        capture->in_place_reason = xstrdup("there was not enough memory for a copy");
        capture_scan(capture);
    }
    pause_end(&pause);
    capture->pause = run_seconds() - started;
    return NULL;
}

// Returns false if the process has gone.
static bool capture_once(struct target *target, enum shot_cause cause)
{
    pid_t pid = target->remote.pid;
    uint64_t expected = (procfs_status(pid, "RssAnon") + procfs_status(pid, "VmSwap")) << 10;
    target->room = room_left(getpid()) / 2; // the rest is for the analysis, and for others
    target->copy = expected <= target->room ? copy_prepare(expected) : NULL;
    target->capture = (struct capture){.cause = cause, .mode = MODE_INSPECTED};
    pause_with_tracer(stop_and_read, NULL, target);
    if (remote_is_gone(&target->remote))
        return false;
    if (target->refusal)
        run_fail("cannot stop process %d: %s", pid, target->refusal);
    if (target->capture.copied)
        capture_scan(&target->capture);
    capture_leave_space(&target->capture);
    return true;
}

// A signal handler may have been running on top of malloc, so damage has to be seen again.
static bool take_shot(struct target *target, enum shot_cause cause)
{
    for (int attempt = 1; capture_once(target, cause); attempt++) {
        if (attempt == ATTEMPTS || !target->capture.is_damaged) {
            inspection_add(target->inspection, &target->capture, target->time);
            return true;
        }
        capture_free(&target->capture);
    }
    capture_free(&target->capture);
    return false;
}

// Returns false if a signal has asked for the end.
static bool wait_until(const struct target *target, int signals, double time)
{
    for (double left; (left = time - run_seconds()) > 0 && !remote_is_gone(&target->remote);)
        if (poll(&(struct pollfd){signals, POLLIN, 0}, 1,
                 (int)ceil(MIN(left * 1000, LONGEST_POLL_MS))) > 0)
            return false;
    return poll(&(struct pollfd){signals, POLLIN, 0}, 1, 0) <= 0;
}

static int take_over_signals(void)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    sigprocmask(SIG_BLOCK, &set, NULL);
    return signalfd(-1, &set, SFD_CLOEXEC);
}

void inspect_running(struct inspection *inspection, pid_t pid, uint64_t interval_ms,
                     uint64_t duration_ms)
{
    struct target target = {.inspection = inspection};
    open_target(&target, pid);
    bool goes_on = interval_ms || duration_ms;
    int signals = goes_on ? take_over_signals() : -1;
    double began = run_seconds(), end = duration_ms ? began + (double)duration_ms / 1000 : INFINITY;
    if (!take_shot(&target, SHOT_REQUEST))
        errx(EXIT_FAILURE, "process %d ended, or began another program, before it could be read",
             inspection->pid);
    while (goes_on) {
        // However short the interval, the process runs for at least as long as a shot takes.
        double now = run_seconds();
        double next = interval_ms ? MAX(began + (double)interval_ms / 1000, 2 * now - began) : end;
        goes_on = wait_until(&target, signals, MIN(next, end)) && next < end;
        began = run_seconds();
        if (!take_shot(&target, goes_on ? SHOT_TIMER : SHOT_REQUEST)) {
            store_process_end(INSPECTED_ID, inspection->last_seconds, -1);
            break;
        }
    }
    restart_free(&target.restarts);
    remote_close(&target.remote);
}
