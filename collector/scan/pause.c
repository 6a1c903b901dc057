#include "collector/scan/pause.h"

#include "collector/remote/rights.h"
#include "collector/run.h"
#include "common/map.h"
#include "common/processor.h"
#include "common/procfs.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STOP_TIMEOUT_S = 2,
    SLEEP_TIMEOUT_MS = 20,
    MAX_ROUNDS = 100,
    REAP_NS = 10000000,
    MAX_REGISTER_BYTES = 4096 // up to the end of AVX-512's
};

bool pause_is_needed(const struct remote *remote, const struct message_shot *request)
{
    return !request || procfs_thread_count(remote->pid) != 1;
}

static void describe_requester(struct thread_state *state, struct remote *remote,
                               const struct message_shot *request)
{
    state->stack_pointer = request->stack_pointer;
    state->blocked = request->blocked;
    VECTOR_PUSH(&state->registers, request->stack_pointer);
    for (size_t i = 0; i < COUNT_OF(request->registers); i++) {
        uint64_t words[MAX_REGISTER_BYTES / sizeof(uint64_t)];
        size_t size = request->registers[i].end - request->registers[i].start;
        if (size)
            size = remote_read(remote, request->registers[i].start, words,
                               size < sizeof words ? size : sizeof words);
        for (size_t word = 0; word < size / sizeof *words; word++)
            VECTOR_PUSH(&state->registers, words[word]);
    }
}

// A sleeping thread shows its system call's arguments, then its stack pointer and program counter.
static void describe_unstopped(struct thread_state *state)
{
    char text[256];
    if (!procfs_read(state->tid, "syscall", text, sizeof text))
        return;
    for (char *at = strchr(text, ' '); at && *at == ' ';)
        VECTOR_PUSH(&state->registers, strtoull(at, &at, 16));
    if (state->registers.count >= 2)
        state->stack_pointer =
            state->registers.items[state->registers.count - 2] - PROCESSOR_RED_ZONE;
}

// A thread that calls exec takes the first thread's id and keeps its tracer, which loses sight of
// it. That is either this one, or an earlier shot's, which lets go as it ends.
static bool become_tracer(pid_t tid, double deadline)
{
    while (ptrace(PTRACE_SEIZE, tid, NULL, NULL)) {
        pid_t tracer = (pid_t)procfs_status(tid, "TracerPid");
        if (tracer == gettid())
            break;
        if (!tracer || tgkill(getpid(), tracer, 0) || run_seconds() > deadline)
            return ptrace(PTRACE_SEIZE, tid, NULL, NULL) == 0; // it may have ended just now
        usleep(200);
    }
    return true;
}

static void seize(struct pause *pause, struct paused_thread *thread)
{
    pid_t tid = thread->state.tid;
    if (rights_allow(RIGHT_PTRACE) && become_tracer(tid, pause->began + STOP_TIMEOUT_S)) {
        arch_before_stop(tid);
        ptrace(PTRACE_INTERRUPT, tid, NULL, NULL);
        thread->stage = THREAD_SEIZED;
        return;
    }
    char state = procfs_stat(tid).state;
    thread->stage = !state || state == 'Z' || state == 'X' ? THREAD_GONE : THREAD_RUNNING;
    if (thread->stage == THREAD_RUNNING) {
        pause->refusal = pause->refusal ? pause->refusal : rights_explain_refusal(tid);
        describe_unstopped(&thread->state);
    }
}

// The kernel queues an ignored signal if the thread it is meant for is traced, and that can fail
// the epoll_wait of any thread not yet stopped. Most are meant for the first thread, so it comes
// last.
static void seize_from(struct pause *pause, size_t first)
{
    for (size_t i = pause->threads.count; i-- > first;)
        if (pause->threads.items[i].stage == THREAD_RUNNING)
            seize(pause, &pause->threads.items[i]);
}

struct listing {
    struct pause *pause;
    struct map *seen;
    struct remote *remote;
    const struct message_shot *request;
};

static bool add_if_new(pid_t tid, void *data)
{
    const struct listing *listing = data;
    if ((*map_slot(listing->seen, (uint64_t)tid))++)
        return false;
    struct paused_thread thread = {.state = {.tid = tid, .own_tid = tid}};
    if (listing->remote->own_pid != listing->remote->pid)
        thread.state.own_tid = (pid_t)procfs_status(tid, "NSpid");
    if (listing->request && (uint32_t)thread.state.own_tid == listing->request->tid)
        describe_requester(&thread.state, listing->remote, listing->request);
    else
        thread.stage = THREAD_RUNNING;
    VECTOR_PUSH(&listing->pause->threads, thread);
    return false;
}

// Returns whether it found a thread that it had not seen.
static bool seize_new_threads(struct pause *pause, struct map *seen, struct remote *remote,
                              const struct message_shot *request)
{
    size_t before = pause->threads.count;
    struct listing listing = {pause, seen, remote, request};
    if (procfs_find(remote->pid, add_if_new, &listing) < 0) {
        pause->refusal = rights_explain_refusal(remote->pid);
        pause->is_partial = true;
        if (request && remote->own_pid == remote->pid)
            add_if_new((pid_t)request->tid, &listing);
        return false;
    }
    seize_from(pause, before);
    return pause->threads.count > before;
}

// Returns false if the thread has yet to stop.
static bool check_stop(struct paused_thread *thread, struct remote *remote,
                       struct restarts *restarts)
{
    int status;
    pid_t tid = thread->state.tid, result = waitpid(tid, &status, __WALL | WNOHANG);
    // The first thread is not reported when it ends while others live.
    if (result == 0 && !(tid == remote->pid && procfs_stat(tid).state == 'Z'))
        return false;
    thread->stage = result > 0 && WIFSTOPPED(status) ? THREAD_STOPPED : THREAD_GONE;
    if (thread->stage == THREAD_GONE)
        return true;
    bool stopped_by_us = status >> 16 == PTRACE_EVENT_STOP;
    thread->signal = stopped_by_us ? 0 : WSTOPSIG(status);
    thread->stays = stopped_by_us && WSTOPSIG(status) != SIGTRAP;
    arch_read_registers(&thread->state);
    ptrace(PTRACE_GETSIGMASK, tid, sizeof thread->state.blocked, &thread->state.blocked);
    // A signal that is ignored interrupts a call only because the thread is traced.
    if (!stopped_by_us || WSTOPSIG(status) == SIGTRAP)
        thread->restarted = restart_thread(restarts, remote, tid);
    return true;
}

static void await_stops(struct pause *pause, struct remote *remote)
{
    double deadline = run_seconds() + STOP_TIMEOUT_S;
    for (size_t i = 0; i < pause->threads.count; i++) {
        struct paused_thread *thread = &pause->threads.items[i];
        while (thread->stage == THREAD_SEIZED && !check_stop(thread, remote, pause->restarts)) {
            if (run_seconds() > deadline) {
                // It is held up in the kernel, and will stop before it runs any code of its own.
                pause->refusal = "a thread did not stop in time";
                describe_unstopped(&thread->state);
                thread->stage = THREAD_RUNNING;
            }
            usleep(20);
        }
    }
}

// Nothing is known of a thread that runs and cannot be stopped. With allocator calls held, most
// soon fall asleep.
static void await_sleeps(struct pause *pause)
{
    double deadline = run_seconds() + SLEEP_TIMEOUT_MS / 1000.0;
    for (size_t i = 0; i < pause->threads.count; i++) {
        struct paused_thread *thread = &pause->threads.items[i];
        while (thread->stage == THREAD_RUNNING && !thread->state.registers.count &&
               run_seconds() < deadline) {
            usleep(200);
            describe_unstopped(&thread->state);
        }
    }
}

void pause_begin(struct pause *pause, struct remote *remote, const struct message_shot *request,
                 struct restarts *restarts)
{
    *pause = (struct pause){.restarts = restarts, .began = run_seconds()};
    if (!pause_is_needed(remote, request)) {
        struct paused_thread only = {.state = {.tid = remote->pid, .own_tid = (pid_t)request->tid}};
        describe_requester(&only.state, remote, request);
        VECTOR_PUSH(&pause->threads, only);
        return;
    }
    // Threads start others until they have all stopped.
    struct map seen = {0};
    for (int round = 0; round < MAX_ROUNDS && seize_new_threads(pause, &seen, remote, request);
         round++)
        await_stops(pause, remote);
    await_sleeps(pause);
    restart_end_round(restarts);
    map_free(&seen);
}

bool pause_move_on(struct pause *pause, struct remote *remote, unsigned microseconds,
                   bool (*must_move)(pid_t tid, const void *data), const void *data)
{
    bool any = false;
    for (size_t i = 0; i < pause->threads.count; i++) {
        struct paused_thread *thread = &pause->threads.items[i];
        if (thread->stage != THREAD_STOPPED || thread->stays ||
            (thread->stays = !must_move(thread->state.tid, data)))
            continue;
        ptrace(PTRACE_CONT, thread->state.tid, NULL, (long)thread->signal);
        thread->stage = THREAD_SEIZED;
        thread->state.registers.count = 0;
        any = true;
    }
    if (!any)
        return false;
    usleep(microseconds);
    struct map seen = {0};
    for (size_t i = 0; i < pause->threads.count; i++) {
        *map_slot(&seen, (uint64_t)pause->threads.items[i].state.tid) = 1;
        if (pause->threads.items[i].stage == THREAD_SEIZED) {
            arch_before_stop(pause->threads.items[i].state.tid);
            ptrace(PTRACE_INTERRUPT, pause->threads.items[i].state.tid, NULL, NULL);
        }
    }
    int round = 0;
    do
        await_stops(pause, remote);
    while (round++ < MAX_ROUNDS && seize_new_threads(pause, &seen, remote, NULL));
    map_free(&seen);
    return true;
}

size_t pause_most_holes(const struct pause *pause, const struct remote *remote)
{
    // A process that is being killed loses its threads wherever they stand.
    size_t alive = 0;
    for (size_t i = 0; i < pause->threads.count; i++)
        alive += pause->threads.items[i].stage != THREAD_GONE;
    if (pause->is_partial || !alive || remote_is_gone(remote) ||
        procfs_thread_count(remote->pid) < pause->threads.count)
        return SIZE_MAX;
    return 2 * pause->threads.count - 1;
}

static void let_go(struct paused_thread *thread, bool is_first)
{
    if (thread->stage == THREAD_STOPPED && thread->restarted)
        arch_yield_to_handler(thread->state.tid, thread->signal, is_first);
    if (thread->stage == THREAD_STOPPED)
        ptrace(PTRACE_DETACH, thread->state.tid, NULL, (long)thread->signal);
    thread->stage = THREAD_RUNNING;
}

void pause_end(struct pause *pause)
{
    // Those whose wait an ignored signal could fail go last, but for the first thread.
    for (size_t i = 0; i < pause->threads.count; i++)
        if (i == 0 || !pause->threads.items[i].restarted)
            let_go(&pause->threads.items[i], i == 0);
    for (size_t i = 0; i < pause->threads.count; i++) {
        let_go(&pause->threads.items[i], i == 0);
        free(pause->threads.items[i].state.registers.items);
    }
    free(pause->threads.items);
    *pause = (struct pause){0};
}

void pause_reap(void)
{
    for (;;) {
        siginfo_t found = {0};
        // A tracer is told of stops whatever it asks for, and those are not to be taken from it.
        if (waitid(P_ALL, 0, &found, WEXITED | WNOHANG | WNOWAIT | __WALL) ||
            (found.si_code != CLD_EXITED && found.si_code != CLD_KILLED &&
             found.si_code != CLD_DUMPED) ||
            waitpid(found.si_pid, NULL, WNOHANG | __WALL) <= 0)
            return;
    }
}

// ThreadSanitizer does not know a join with a time-out, so a semaphore stands in for one.
struct tracing {
    void *(*tracer)(void *);
    void *data;
    sem_t done;
};

static void *trace_and_tell(void *data)
{
    struct tracing *tracing = data;
    tracing->tracer(tracing->data);
    sem_post(&tracing->done);
    return NULL;
}

void pause_with_tracer(void *(*tracer)(void *), void (*watch)(void *), void *data)
{
    struct tracing tracing = {.tracer = tracer, .data = data};
    sem_init(&tracing.done, 0, 0);
    pthread_t thread;
    if (pthread_create(&thread, NULL, trace_and_tell, &tracing)) {
        tracer(data);
        return;
    }
    for (;; pause_reap()) {
        struct timespec until;
        clock_gettime(CLOCK_MONOTONIC, &until);
        until.tv_nsec += REAP_NS;
        until.tv_sec += until.tv_nsec / 1000000000;
        until.tv_nsec %= 1000000000;
        if (sem_clockwait(&tracing.done, CLOCK_MONOTONIC, &until) == 0)
            break;
        if (watch)
            watch(data);
    }
    pthread_join(thread, NULL);
}
