#include "collector/shot/rest.h"

#include "collector/process/intake.h"
#include "collector/run.h"
#include "collector/scan/settle.h"

#include <unistd.h>

enum {
    RETRY_US = 200,
    BREATH_US = 1000
};

static const double SETTLE_S = 1, FIRST_HOLD_S = 0.004;

static void nap(unsigned microseconds)
{
    run_unlock();
    usleep(microseconds);
    run_lock();
}

// The snapshot signal may have landed inside the realloc that a shot waits for. Its handler is
// answered early, and its shot is then taken like one that was asked for from outside.
static void dismiss_handler(struct process *process, struct message_shot *request)
{
    if (request->cause == SHOT_SIGNAL && request->tid) {
        link_answer(&process->link, request->id);
        request->tid = 0;
    }
}

struct hold {
    double length, until;
};

// A realloc may itself be waiting for a call that is held: jemalloc's mmap, or one by a thread that
// has the allocator's lock. So calls are let through for a moment, after ever longer holds.
static void breathe_if_due(struct link *link, struct hold *hold)
{
    if (run_seconds() < hold->until)
        return;
    link_set_state(link, CHANNEL_OPEN);
    nap(BREATH_US);
    link_set_state(link, CHANNEL_HELD);
    hold->length *= 2;
    hold->until = run_seconds() + hold->length;
}

// In the middle of a realloc, all that the block holds would look lost. New calls are held, so
// those under way are let finish.
bool rest_begin(struct pause *pause, struct process *process, struct message_shot *request)
{
    intake_drain(process);
    // A heap walk needs every thread out of malloc, and the signal may have landed in there.
    bool walks = process->mode != MODE_EXACT;
    if (walks || process->heap.resizes_under_way > 0)
        dismiss_handler(process, request);
    const struct message_shot *asker = request->tid ? request : NULL;
    struct remote remote = process->remote;
    struct restarts *restarts = &process->shots.restarts;
    restarts->transfer_stub = process->layout.transfer_stub;

    double deadline = run_seconds() + SETTLE_S;
    struct hold hold = {FIRST_HOLD_S, run_seconds() + FIRST_HOLD_S};
    for (;;) {
        run_unlock();
        pause_begin(pause, &remote, asker, restarts);
        if (walks && (!asker || pause->threads.count > 1))
            settle_threads(pause, &remote, settle_find_allocator(&remote));
        run_lock();
        bool drained = intake_drain_paused(process);
        bool at_rest = drained && process->heap.resizes_under_way <= 0;
        // A lone thread that asks from inside realloc stays there, but it does finish sending.
        bool alone = asker && pause->threads.count == 1;
        if (at_rest || (drained && alone) || process->disconnected || run_seconds() >= deadline)
            return at_rest;
        pause_end(pause);
        do {
            for (size_t i = 0; i < process->inbox.shot_requests.count; i++)
                dismiss_handler(process, &process->inbox.shot_requests.items[i]);
            breathe_if_due(&process->link, &hold);
            nap(RETRY_US);
            intake_drain(process);
        } while (process->link.pipe_fd < 0 && process->heap.resizes_under_way > 0 &&
                 run_seconds() < deadline);
    }
}
