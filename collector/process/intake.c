#include "collector/process/intake.h"

#include "collector/names/frames.h"
#include "collector/names/source_frames.h"
#include "collector/names/stacks.h"
#include "collector/process/forks.h"
#include "collector/process/lessons.h"
#include "collector/process/messages.h"
#include "collector/process/sampled.h"
#include "collector/run.h"

enum {
    PREFETCH_DISTANCE = 24,
    PREFETCH_FROM = 4096, // stacks; fewer stay in the cache
    MAX_CRASH_FRAMES = 1 << 23,
    MAX_PLAUSIBLE_FORKS = 1 << 24,
};

// A thread that has stood still may refer to what has been forgotten. It then sends its frames
// again.
static bool may_be_forgotten(void)
{
    return stacks_generation() != 0;
}

// Only a signal handler's allocation can take away what protects an interrupted one's stack.
static __attribute__((noinline)) bool do_without_stack(struct process *process, uint32_t *site)
{
    *site = SITE_UNKNOWN;
    if (may_be_forgotten())
        process_add_note(process, "warning",
                         "the stack of an allocation that was interrupted for "
                         "a long time was forgotten meanwhile");
    return may_be_forgotten();
}

static bool add_node(struct process *process, const struct event *event)
{
    if (stacks_renew(event->key))
        return true;
    if (event_type(event) == EVENT_ENTRY_NODE) {
        uint32_t frame = frames_entry_point(event->address);
        return frame && stacks_add(event->key, event->size, frame, true);
    }
    if (event_type(event) == EVENT_SOURCE_NODE) {
        uint32_t frame = source_frames_find(event->address);
        return frame && stacks_add(event->key, event->size, frame, false);
    }
    bool generated = event_type(event) == EVENT_GENERATED_NODE;
    return stacks_add(event->key, event->size,
                      code_frame(&process->code, event->address, generated), false);
}

static bool add_crash_frame(struct process *process, const struct event *event)
{
    uint32_t frame = code_frame(&process->code, event->address, event->size);
    if (frame)
        VECTOR_PUSH(&process->inbox.crash_frames, frame);
    return process->inbox.crash_frames.count < MAX_CRASH_FRAMES;
}

static bool apply_other(struct process *process, const struct event *event)
{
    switch (event_type(event)) {
    case EVENT_NODE:
    case EVENT_ENTRY_NODE:
        if (!add_node(process, event))
            return may_be_forgotten();
        lessons_note(process, event);
        return true;
    case EVENT_GENERATED_NODE:
    case EVENT_SOURCE_NODE:
        return add_node(process, event) || may_be_forgotten();
    case EVENT_PIECE:
    case EVENT_MESSAGE:
        return messages_apply(process, event);
    case EVENT_OPENED:
    case EVENT_CLOSING:
    case EVENT_THREAD_CREATING:
    case EVENT_THREAD_CREATED:
    case EVENT_FILE_UNMAP:
        resources_apply(&process->resources, event);
        return true;
    case EVENT_CRASH_FRAME:
        return add_crash_frame(process, event);
    default:
        return event_type(event) >= EVENT_FIRST_OF_MANAGED &&
               event_type(event) < EVENT_TYPE_COUNT && managed_apply(&process->managed, event);
    }
}

// Stacks and messages do not depend on the heap, so they go first, in a pass whose look-ups
// overlap.
static bool apply_batch(void *data, const struct event *events, size_t count)
{
    static uint32_t sites[LINK_MAX_BATCH];
    struct process *process = data;
    bool sensible = true;
    size_t prefetched = stacks_by_hash.count < PREFETCH_FROM ? 0 : count;
    for (size_t i = 0; i < prefetched && i < PREFETCH_DISTANCE; i++)
        stacks_prefetch(events[i].key);
    for (size_t i = 0; i < count && sensible; i++) {
        const struct event *event = &events[i];
        if (i + PREFETCH_DISTANCE < prefetched)
            stacks_prefetch(event[PREFETCH_DISTANCE].key);
        enum event_type type = event_type(event);
        sites[i] = stacks_site(event->key);
        if (type == EVENT_NONE || type > EVENT_LAST_OF_MEMORY)
            sensible = apply_other(process, event);
        else if (__builtin_expect(!sites[i] & event_has_stack(type), 0))
            sensible = do_without_stack(process, &sites[i]);
        sensible &= event_lane(event) < LANE_COUNT;
    }
    if (sensible) {
        forks_before_batch(process);
        heap_apply(&process->heap, events, sites, count);
    }
    return sensible;
}

void intake_give_up(struct process *process, const char *reason)
{
    process_mark_incomplete(process, reason);
    process->disconnected = true;
    process->inbox.shot_requests.count = 0;
    link_set_state(&process->link, CHANNEL_FAILED);
}

void intake_give_up_garbled(struct process *process)
{
    intake_give_up(process, process->forks.is_child
                                ? "a signal handler forked it in the middle of an allocator call, "
                                  "or it overwrote the memory that it shares with memleak"
                                : "the program overwrote the memory that it shares with memleak");
}

static void check_trouble(struct process *process, uint32_t trouble)
{
    if (trouble == TROUBLE_PIPE_CLOSED)
        intake_give_up(process, "the program closed the pipe that carried its records; the "
                                "default transport is safe from that");
    else if (trouble == TROUBLE_NO_ANSWER)
        intake_give_up(process, "the collector did not answer for ten seconds");
    else if (trouble == TROUBLE_NO_MEMORY)
        intake_give_up(process, "the program had no address space left for memleak");
    else if (trouble == TROUBLE_SANITIZER)
        intake_give_up(process, "the program is built with a sanitizer (AddressSanitizer, "
                                "ThreadSanitizer or MemorySanitizer), which has its own malloc");
    else if (trouble != TROUBLE_NONE)
        intake_give_up_garbled(process);
}

static void set_clock(struct heap *heap)
{
    uint32_t now = run_ticks();
    heap->tick = now > heap->tick ? now : heap->tick;
}

void intake_drain(struct process *process)
{
    if (process->disconnected)
        return;
    set_clock(&process->heap);
    const struct channel *channel = process->link.channel;
    uint32_t trouble = channel->trouble;
    if (!link_drain(&process->link, apply_batch, process) ||
        channel->forks_unheard > MAX_PLAUSIBLE_FORKS)
        trouble = TROUBLE_OVERWRITTEN;
    check_trouble(process, trouble);
    sampled_limit(process);
    if (!process->disconnected && link_is_jammed(&process->link))
        intake_give_up(process, "the program overwrote the memory that it shares with memleak, or "
                                "left over a thousand allocator calls unfinished");
}

bool intake_drain_paused(struct process *process)
{
    intake_drain(process);
    if (process->disconnected)
        return true;
    enum link_peek_result result = link_peek(&process->link, &process->remote,
                                             process->layout.pipe_lane, apply_batch, process);
    if (result == PEEK_OVERWRITTEN)
        intake_give_up_garbled(process);
    return result != PEEK_BUSY;
}
