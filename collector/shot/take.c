#include "collector/shot/take.h"

#include "collector/freeze/freeze.h"
#include "collector/process/intake.h"
#include "collector/remote/rights.h"
#include "collector/run.h"
#include "collector/shot/heirs.h"
#include "collector/shot/live.h"
#include "collector/shot/rest.h"
#include "collector/space/live.h"
#include "common/procfs.h"

#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

struct job {
    struct capture *capture;
    struct process *process;
    struct message_shot *request;
    take_release *release;
    void *data;
    struct remote remote;   // the process's, to use without the lock
    struct maps early_maps; // from before the process was stopped, if they were needed then
    double started;
    bool needs_no_watching;
    bool is_later_child;
    bool may_freeze;
    _Atomic int copy_fd; // a pidfd, once there is a copy to watch; or -1
};

static bool leaves_out_inherited(const struct capture *capture, const struct process *process)
{
    return capture->cause == SHOT_END && capture->mode == MODE_EXACT &&
           heir_is_brief(process, capture->shared_bytes);
}

// What its events have told.
static void take_recorded(struct capture *capture, struct process *process)
{
    struct subject *subject = &capture->subject;
    capture->seconds = run_seconds();
    capture->first_tick = process->heap.first_tick;
    capture->omits_inherited = leaves_out_inherited(capture, process);
    if (capture->omits_inherited)
        heir_take_blocks(subject, process);
    else
        subject->blocks = scan_blocks(&process->heap, &subject->carved);
    subject->sample_bytes = process->heap.sample_bytes;
    subject->allocator_memory = ranges_copy(&process->heap.allocator_memory);
    subject->program_break = ranges_copy(&process->heap.program_break);
    subject->layout = process->layout;
    subject->threads = threads_copy(&process->threads);
    capture->hold = stacks_begin_hold();
    capture->lists_resources = run.options.resources;
    capture->claims = resources_copy(&process->resources);
    capture->sites = sites_choose(&process->heap.totals);
    timeline_add(&process->timeline, &process->heap, capture->resident_bytes);
    if (capture->omits_inherited)
        capture->resident_bytes = 0; // its parts are not known
}

void take_unscanned(struct capture *capture, struct process *process, const char *why)
{
    take_recorded(capture, process);
    capture_add_caveat(capture, xstrdup(why));
}

// The longer list has what a fork does with each mapping. A first thread that has ended shows none.
static struct maps read_maps(struct job *job)
{
    const struct subject *subject = &job->capture->subject;
    int fd = job->may_freeze && subject->live_threads.count
                 ? procfs_open(subject->live_threads.items[0].tid, "smaps")
                 : -1;
    bool are_current = fd < 0 && job->needs_no_watching && job->early_maps.list.count;
    struct maps maps =
        are_current ? maps_copy(&job->early_maps) : maps_read(fd >= 0 ? fd : job->remote.maps_fd);
    if (fd >= 0)
        close(fd);
    else if (job->may_freeze)
        job->capture->in_place_reason = xstrdup(rights_explain_refusal(job->remote.pid));
    return maps;
}

static void take_space(struct job *job, const struct pause *pause)
{
    struct subject *subject = &job->capture->subject;
    live_add_threads(subject, pause, job->remote.pid);
    subject->space = live_space_new(&job->remote, read_maps(job));
    if (!space_word(subject->space, job->remote.probe))
        maps_free(&subject->space->maps);
}

static void ask_kernel(struct job *job)
{
    struct subject *subject = &job->capture->subject;
    live_ask_kernel(subject, job->remote.pid);
    if (job->capture->lists_resources)
        listing_add_files(&job->capture->resources, &job->capture->claims, subject,
                          job->process->link.pipe_fd);
}

// Returns whether the process came to rest.
static bool stop(struct job *job, struct pause *pause)
{
    struct process *process = job->process;
    run_lock();
    job->started = run_seconds();
    link_set_state(&process->link, CHANNEL_HELD);
    bool at_rest = rest_begin(pause, process, job->request);
    job->remote = process->remote;
    if (!at_rest && job->capture->cause == SHOT_END)
        heap_abandon_resizes(&process->heap);
    size_t holes = link_suspect_holes(&process->link);
    if (holes && holes > pause_most_holes(pause, &process->remote))
        intake_give_up_garbled(process);
    job->capture->resident_bytes = remote_resident_bytes(&process->remote);
    take_recorded(job->capture, process);
    run_unlock();
    return at_rest;
}

static void let_go(const struct job *job, struct pause *pause)
{
    if (job->capture->cause != SHOT_END)
        link_set_state(&job->process->link, CHANNEL_OPEN);
    pause_end(pause);
    job->capture->pause += run_seconds() - job->started;
}

static void release(const struct job *job)
{
    run_lock();
    job->release(job->data);
    run_unlock();
}

static void add_caveats(struct capture *capture, const char *refusal, bool at_rest)
{
    if (refusal)
        capture_add_caveat(capture, xformat("threads could not be stopped (%s), so a block that "
                                            "only a running thread holds may look lost",
                                            refusal));
    else if (!at_rest)
        capture_add_caveat(
            capture,
            xstrdup("a thread was held up inside realloc, so what that block holds may look lost"));
}

static bool try_to_freeze(struct job *job, struct frozen_copy *copy, struct pause *pause)
{
    struct capture *capture = job->capture;
    if (!job->may_freeze || capture->in_place_reason)
        return false;
    if (capture->cause == SHOT_END && run.has_init) {
        capture->in_place_reason = xstrdup("a copy would be left to the container's first process");
        return false;
    }
    return freeze(copy, capture, &job->remote, pause, &job->process->shots.copies, run.has_init);
}

static void *trace(void *data)
{
    struct job *job = data;
    struct capture *capture = job->capture;
    struct pause pause;
    bool at_rest = stop(job, &pause);
    const char *refusal = pause.refusal;
    job->may_freeze &= !capture->omits_inherited;
    job->may_freeze &= freeze_is_wanted(capture->resident_bytes, capture->subject.blocks.count);
    take_space(job, &pause);
    if (capture->omits_inherited && job->is_later_child)
        capture_glance(capture);
    if (!capture->is_glance || capture->lists_resources)
        ask_kernel(job);
    struct frozen_copy copy;
    if (try_to_freeze(job, &copy, &pause)) {
        let_go(job, &pause);
        release(job);
        if (capture->cause != SHOT_END)
            job->copy_fd = process_fd_open(copy.remote.pid);
        copy_settle(&copy);
        capture_scan(capture);
        capture_leave_space(capture);
        copy_end(&copy);
    } else {
        if (!capture->is_glance)
            capture_scan(capture);
        let_go(job, &pause);
        capture_leave_space(capture);
        release(job);
    }
    if (capture->scanned)
        add_caveats(capture, refusal, at_rest);
    return NULL;
}

static void watch_copy(void *data)
{
    const struct job *job = data;
    if (job->copy_fd >= 0 && freeze_must_yield(job->remote.pid))
        syscall(SYS_pidfd_send_signal, job->copy_fd, SIGKILL, NULL, 0);
}

// A table with no dead entries can be shared with the scan as it is. They are dropped a little at a
// time, while the process still runs.
static void tidy_blocks(const struct capture *capture, struct process *process)
{
    size_t next = 0;
    do {
        run_lock();
        if (!next)
            heap_settle(&process->heap);
        if (next || !leaves_out_inherited(capture, process))
            next = block_table_compact_some(&process->heap.blocks, next);
        run_unlock();
    } while (next);
}

bool take_running(struct capture *capture, struct process *process, struct message_shot *request,
                  bool may_freeze, take_release *on_release, void *data)
{
    struct job job = {capture,      process, request, on_release, data, .may_freeze = may_freeze,
                      .copy_fd = -1};
    if (!procfs_is_ours()) {
        run_lock();
        take_unscanned(capture, process, "/proc is not mounted for this pid namespace");
        on_release(data);
        run_unlock();
        return true;
    }
    job.needs_no_watching =
        capture->cause == SHOT_END && !pause_is_needed(&process->remote, request);
    job.is_later_child = heir_is_later_child(process);
    if (capture->cause == SHOT_END && job.is_later_child)
        job.early_maps = maps_read(process->remote.maps_fd);
    capture->shared_bytes = maps_shared_root_bytes(&job.early_maps);
    tidy_blocks(capture, process);
    if (job.needs_no_watching)
        trace(&job);
    else
        pause_with_tracer(trace, watch_copy, &job);
    if (job.copy_fd >= 0)
        close(job.copy_fd);
    maps_free(&job.early_maps);
    return capture->scanned || !capture->copied;
}
