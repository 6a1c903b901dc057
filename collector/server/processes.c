#include "collector/server/processes.h"

#include "collector/process/forks.h"
#include "collector/process/intake.h"
#include "collector/process/lessons.h"
#include "collector/process/title.h"
#include "collector/run.h"
#include "collector/server/expected.h"
#include "collector/server/poller.h"
#include "collector/shot/schedule.h"
#include "collector/shot/shot.h"
#include "collector/store/limit.h"
#include "collector/store/processes.h"
#include "collector/store/store.h"
#include "common/procfs.h"

#include <poll.h>

static VECTOR(struct process *) all;
static struct map by_pid; // those that have not ended
static VECTOR(struct process *) ended;

struct process *processes_by_pid(pid_t pid)
{
    return (struct process *)map_get(&by_pid, (uint64_t)pid);
}

pid_t processes_next_pid(pid_t after)
{
    pid_t next = 0;
    for (size_t i = 0; i < all.count; i++) {
        pid_t pid = all.items[i]->remote.pid;
        if (!all.items[i]->ended && pid > after && (!next || pid < next))
            next = pid;
    }
    return next;
}

struct process *processes_by_id(uint32_t id)
{
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->id == id)
            return all.items[i];
    return NULL;
}

struct process *processes_at(size_t place)
{
    return place < all.count ? all.items[place] : NULL;
}

void processes_drain(struct process *process)
{
    intake_drain(process);
    for (size_t i = 0; i < process->inbox.child_execs.count; i++)
        expected_add_child(&process->inbox.child_execs.items[i], process->id);
    process->inbox.child_execs.count = 0;
    if (process->inbox.lessons.count)
        lessons_teach(processes_by_id(process->forks.parent_id), process);
    forks_check(process);
}

static void mark_ended(struct process *process)
{
    processes_drain(process);
    process->ended = true;
    poller_ignore(process->pidfd);
    poller_ignore(process->link.pipe_fd);
    map_remove(&by_pid, (uint64_t)process->remote.pid);
    VECTOR_PUSH(&ended, process);
}

static void end_by_exec(struct process *process)
{
    if (process->mode == MODE_ATTACHED)
        process_mark_incomplete(process, "the attachment ended when the process called exec");
    else if (run.options.no_children)
        process_add_note(process, "warning",
                         "--no-children left out the program that this process went on to run");
    else if (process->inbox.own_exec.pid)
        expected_add(&process->inbox.own_exec, process->id);
    code_resolve(&process->code, &process->remote);
    code_remove_perf_map(&process->code, &process->remote);
    timeline_add(&process->timeline, &process->heap, 0);
    process_store_progress(process);
    process_store_exec(process->id);
    mark_ended(process);
}

static void end_by_death(struct process *process)
{
    processes_drain(process);
    if (process->inbox.own_exec.pid) {
        end_by_exec(process);
        return;
    }
    heap_abandon_resizes(&process->heap);
    if (process->link.pipe_fd >= 0)
        process_mark_incomplete(process, "it ended without a chance to send its last records "
                                         "down the pipe; the default transport loses none");
    // What a disconnected process had when it was last heard is worth less than a whole shot.
    const char *why = "the process ended without a chance to be scanned";
    if (process->disconnected)
        why = process->shots.history.last_number ? NULL : SHOT_DISCONNECTED;
    shot_begin_unscanned(process, why, process_wait_status(process->remote.pid, process->pidfd));
    mark_ended(process);
}

void processes_replace(struct process *process)
{
    processes_drain(process);
    // The pid may be another process's by now.
    if (process->pidfd >= 0 && process_has_ended(process->remote.pid, process->pidfd))
        end_by_death(process);
    else
        end_by_exec(process);
}

static void serve(struct process *process)
{
    processes_drain(process);
    if (schedule_requested(process)) {
        process->shots.last_serial = shots_latest();
        mark_ended(process);
    }
}

static void on_death(int fd, void *process)
{
    (void)fd;
    end_by_death(process);
}

static void on_pipe(int fd, void *data)
{
    struct process *process = data;
    // A closed pipe stays ready for ever. The process will explain it, or end.
    struct pollfd state = {.fd = fd, .events = POLLIN};
    poll(&state, 1, 0);
    serve(process);
    if (process->disconnected || state.revents == POLLHUP)
        poller_ignore(fd);
}

void processes_add(struct process *process)
{
    VECTOR_PUSH(&all, process);
    store_process_is_open(process->id, true);
    if (process->remote.own_pid == 1)
        run.has_init = true;
    *map_slot(&by_pid, (uint64_t)process->remote.pid) = (uintptr_t)process;
    expected_remember_row(process->remote.pid, process->id);
    process->started = run_seconds();
    process->shots.next_timed = process->started + (double)run.options.interval_ms / 1000;
    if (process->pidfd >= 0)
        poller_watch(process->pidfd, on_death, process);
    if (process->link.pipe_fd >= 0)
        poller_watch_stream(process->link.pipe_fd, on_pipe, process);
}

void processes_serve_callers(void)
{
    for (size_t i = 0; i < all.count; i++) {
        struct process *process = all.items[i];
        _Atomic uint32_t *attention = &process->link.channel->attention;
        bool has_called = *attention && atomic_exchange(attention, 0);
        if (!process->ended && (has_called || process->inbox.shot_requests.count))
            serve(process);
    }
}

// An attached process does not tell of an exec, but unlike a dying one it has memory again.
static bool has_called_exec(const struct process *process)
{
    char maps[2];
    if (process->mode != MODE_ATTACHED)
        return process->inbox.own_exec.pid && remote_is_gone(&process->remote);
    return remote_is_gone(&process->remote) &&
           procfs_read(process->remote.pid, "maps", maps, sizeof maps);
}

static void tick(struct process *process)
{
    serve(process);
    if (process->ended)
        return;
    if (process->pidfd < 0 && process_has_ended(process->remote.pid, -1)) {
        end_by_death(process);
    } else if (has_called_exec(process)) {
        end_by_exec(process);
    } else if (!process->disconnected) {
        timeline_sample(&process->timeline, &process->heap, &process->remote);
        // Until an attachment's first shot, a thread is traced by whoever borrowed it.
        if (process->mode != MODE_ATTACHED || process->shots.history.last_number)
            schedule_timed(process);
    }
}

void processes_tick(void)
{
    expected_look();
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i]->ended)
            forks_check(all.items[i]);
        else
            tick(all.items[i]);
    }
    expected_judge();
}

void processes_store_titles(void)
{
    for (size_t i = 0; i < all.count; i++)
        if (!all.items[i]->ended)
            title_store(all.items[i]);
}

static void leave(struct process *process)
{
    struct shot_state *shots = &process->shots;
    if (!shots->is_leaving && !process->disconnected) {
        shots->is_leaving = shot_may_begin(process, true);
        if (shots->is_leaving)
            shot_begin(process, &(struct message_shot){.cause = SHOT_REQUEST}, NULL);
        return;
    }
    if (shots->capturing)
        return;
    link_set_state(&process->link, CHANNEL_FINISHED);
    processes_drain(process);
    process_store_progress(process);
    store_process_left(process->id, run_seconds());
    mark_ended(process);
}

void processes_leave_attached(void)
{
    for (size_t i = 0; i < all.count; i++) {
        struct process *process = all.items[i];
        if (process->mode == MODE_ATTACHED && !process->ended && !remote_is_gone(&process->remote))
            leave(process);
    }
}

void processes_store_progress(void)
{
    bool awaits = expected_without_row();
    for (size_t i = 0; i < all.count; i++)
        awaits |= forks_are_pending(all.items[i]);
    store_awaiting(awaits);
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i]->ended)
            continue;
        // Generated code is named early, before its place can be used again.
        code_resolve(&all.items[i]->code, &all.items[i]->remote);
        process_store_progress(all.items[i]);
    }
}

size_t processes_running(void)
{
    size_t count = by_pid.count;
    for (size_t i = 0; i < ended.count; i++)
        count += forks_are_pending(ended.items[i]);
    return count;
}

static void forget(struct process *process)
{
    size_t at = 0;
    while (all.items[at] != process)
        at++;
    all.items[at] = all.items[--all.count];
    store_process_is_open(process->id, false);
    process_free(process);
}

// A container's first process takes the collector and any frozen copies with it. And with no
// launcher to wait for the recording, whoever started the program may read it as soon as that has
// ended.
static bool must_outlast_its_shot(const struct process *process, bool has_launcher)
{
    if (process->remote.own_pid == 1)
        return true;
    return !has_launcher && (process->id == 1 || !by_pid.count) && !store_is_held_up();
}

static void let_end(struct process *process, bool has_launcher)
{
    if (!process->shots.last_request || process->shots.capturing ||
        (must_outlast_its_shot(process, has_launcher) &&
         !shots_are_done(process->shots.last_serial)))
        return;
    processes_drain(process);
    link_set_state(&process->link, CHANNEL_FINISHED);
    link_answer(&process->link, process->shots.last_request);
    process->shots.last_request = 0;
}

void processes_release(bool has_launcher)
{
    size_t kept = 0;
    for (size_t i = 0; i < ended.count; i++) {
        struct process *process = ended.items[i];
        let_end(process, has_launcher);
        if (forks_are_pending(process) || process->shots.under_way || process->shots.last_request)
            ended.items[kept++] = process;
        else
            forget(process);
    }
    ended.count = kept;
}
