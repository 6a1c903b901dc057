// Reading a link: from the shared lanes, or from the pipe.
#include "collector/process/link.h"
#include "common/futex.h"
#include "common/memory.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    ROOM_TO_WAKE = LANE_SLOTS / 8,
    PIPE_READS = 64, // more than a pipe holds
};

struct drain {
    struct link *link;
    link_sink *sink;
    void *data;
    bool overwritten;
    bool reads_every_lane; // in the next round, also those that are at their goal
    // Of each lane, the events from the cursor to here refer to nothing unread in the first lane.
    uint32_t prepared[LANE_COUNT];
};

static struct event first_events[LINK_MAX_BATCH], other_events[LINK_MAX_BATCH];

static void deliver(struct drain *drain, unsigned lane, const struct event *events, size_t count)
{
    if (!count || drain->overwritten)
        return;
    drain->overwritten = !drain->sink(drain->data, events, count);
    uint32_t next = event_position(&events[count - 1]) + 1;
    if (position_before(drain->link->next[lane], next))
        drain->link->next[lane] = next;
}

static void wake_writers(struct link *link, unsigned lane)
{
    struct lane_control *control = &link->channel->lanes[lane];
    link->woken_at[lane] = link->readers[lane]->cursor;
    if (control->waiting && atomic_exchange(&control->waiting, 0))
        futex_wake(&control->tail);
}

static void take(struct drain *drain, unsigned lane, struct lane_batch *batch)
{
    struct link *link = drain->link;
    struct lane_control *control = &link->channel->lanes[lane];
    if (!link->readers[lane] && !control->mark)
        return;
    if (!link->readers[lane])
        link->readers[lane] = xcalloc(1, sizeof(struct lane_reader));
    if (!lane_take(link->readers[lane], control, channel_slots(link->channel, lane), batch))
        drain->overwritten = true;
    if (link->readers[lane]->cursor - link->woken_at[lane] >= ROOM_TO_WAKE)
        wake_writers(link, lane);
}

static uint32_t cursor_of(const struct link *link, unsigned lane)
{
    return link->readers[lane] ? link->readers[lane]->cursor : 0;
}

static bool is_short_of(const struct link *link, unsigned lane, uint32_t goal)
{
    return position_before(cursor_of(link, lane), goal);
}

static void drain_first_lane(struct drain *drain)
{
    uint32_t goal = drain->link->channel->lanes[0].mark;
    struct lane_batch batch;
    do {
        batch = (struct lane_batch){.events = first_events, .wanted = LINK_BATCH};
        take(drain, 0, &batch);
        deliver(drain, 0, batch.events, batch.count);
    } while (batch.count && is_short_of(drain->link, 0, goal) && !drain->overwritten);
}

// Reads what the other lanes' events may refer to. That lets writers go on, so if it were done for
// every batch, a program whose stacks are all new would keep one drain going for millions of
// frames.
static void prepare(struct drain *drain)
{
    struct link *link = drain->link;
    uint32_t first = cursor_of(link, 0);
    bool is_busy =
        lane_committed_until(channel_slots(link->channel, 0), first) - first > LINK_BATCH;
    for (unsigned lane = 1; is_busy && lane < LANE_COUNT; lane++) {
        if (!link->readers[lane])
            continue;
        uint32_t *prepared = &drain->prepared[lane];
        if (position_before(*prepared, cursor_of(link, lane)))
            *prepared = cursor_of(link, lane);
        *prepared = lane_committed_until(channel_slots(link->channel, lane), *prepared);
    }
    drain_first_lane(drain);
}

// Takes a batch from each lane. Returns whether another round is needed to reach the goals.
// A lane at its goal rests unless an epoch has to end: its writer may bring new stacks all the
// time, and none is forgotten while another lane keeps the drain going.
static bool drain_round(struct drain *drain, const uint32_t goals[LANE_COUNT])
{
    struct link *link = drain->link;
    bool moved = false, held_back = false, wanting = false;
    uint32_t next_epoch = 0;
    for (unsigned lane = 1; lane < LANE_COUNT; lane++) {
        if (!drain->reads_every_lane && !is_short_of(link, lane, goals[lane]))
            continue;
        struct lane_batch batch = {other_events, LINK_BATCH, .by_epoch = true,
                                   .epoch = link->epoch};
        uint32_t from = cursor_of(link, lane);
        take(drain, lane, &batch);
        if (batch.count && (position_before(event_position(batch.events), from) ||
                            position_before(drain->prepared[lane], cursor_of(link, lane))))
            prepare(drain);
        deliver(drain, lane, batch.events, batch.count);
        if (batch.held_back && (!held_back || epoch_before(batch.next_epoch, next_epoch)))
            next_epoch = batch.next_epoch;
        moved |= batch.count > 0;
        held_back |= batch.held_back;
        wanting |= (batch.count || batch.held_back) && is_short_of(link, lane, goals[lane]);
    }
    if (held_back && !moved && drain->reads_every_lane)
        link->epoch = next_epoch;
    drain->reads_every_lane = held_back;
    return wanting && !drain->overwritten;
}

static void drain_lanes(struct drain *drain)
{
    uint32_t goals[LANE_COUNT];
    for (unsigned lane = 0; lane < LANE_COUNT; lane++) {
        goals[lane] = drain->link->channel->lanes[lane].mark;
        drain->prepared[lane] = cursor_of(drain->link, lane);
    }
    drain->reads_every_lane = true;
    while (drain_round(drain, goals)) {
    }
    drain_first_lane(drain);
    for (unsigned lane = 0; lane < LANE_COUNT; lane++)
        if (drain->link->readers[lane])
            wake_writers(drain->link, lane);
}

// Whether a peek has not had this event. It has had all before its cursor but for its holes.
static bool is_new(struct lane_reader *peeked, uint32_t position)
{
    if (!peeked || !position_before(position, peeked->cursor))
        return true;
    for (uint32_t i = 0; i < peeked->hole_count; i++) {
        if (peeked->holes[i] == position) {
            peeked->holes[i] = peeked->holes[--peeked->hole_count];
            return true;
        }
    }
    return false;
}

static void deliver_new(struct drain *drain, struct event *events, size_t count)
{
    struct link *link = drain->link;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        drain->overwritten |= !event_is_intact(&events[i]);
        if (is_new(link->peeked, event_position(&events[i])))
            events[kept++] = events[i];
    }
    deliver(drain, 0, events, kept);
}

static void drain_pipe(struct drain *drain)
{
    struct link *link = drain->link;
    char *bytes = (char *)first_events;
    for (int i = 0; i < PIPE_READS && !drain->overwritten; i++) {
        memcpy(bytes, &link->partial, link->partial_size);
        ssize_t got = read(link->pipe_fd, bytes + link->partial_size,
                           sizeof first_events - link->partial_size);
        if (got <= 0)
            break;
        size_t size = link->partial_size + (size_t)got, count = size / sizeof(struct event);
        link->partial_size = size % sizeof(struct event);
        memcpy(&link->partial, bytes + size - link->partial_size, link->partial_size);
        deliver_new(drain, first_events, count);
    }
    // Positions wrap around, so a peek is forgotten once the pipe is well past it.
    if (link->peeked && link->next[0] - link->peeked->cursor - LANE_SLOTS < INT32_MAX) {
        free(link->peeked);
        link->peeked = NULL;
    }
}

bool link_drain(struct link *link, link_sink *sink, void *data)
{
    struct drain drain = {link, sink, data, .overwritten = link->channel->canary != CHANNEL_CANARY};
    if (!drain.overwritten && link->pipe_fd >= 0)
        drain_pipe(&drain);
    else if (!drain.overwritten)
        drain_lanes(&drain);
    return !drain.overwritten;
}

static void drain_copy(struct drain *drain, struct pipe_lane *copy)
{
    struct lane_batch batch = {.events = first_events, .wanted = LINK_BATCH};
    drain->overwritten = copy->reader.hole_count > LANE_MAX_HOLES;
    while (!drain->overwritten) {
        drain->overwritten = !lane_take(&copy->reader, &copy->control, copy->slots, &batch);
        if (!batch.count)
            break;
        deliver_new(drain, batch.events, batch.count);
    }
    free(drain->link->peeked);
    drain->link->peeked = drain->overwritten ? NULL : xmemdup(&copy->reader, sizeof copy->reader);
}

enum link_peek_result link_peek(struct link *link, struct remote *remote, uint64_t lane_address,
                                link_sink *sink, void *data)
{
    if (!link_drain(link, sink, data))
        return PEEK_OVERWRITTEN;
    if (link->pipe_fd < 0)
        return PEEK_DONE;
    static struct pipe_lane copy;
    if (remote_read(remote, lane_address, &copy, sizeof copy) != sizeof copy || copy.sending)
        return PEEK_BUSY;
    // A process that could not be stopped may have sent more while it was being read.
    uint32_t cursor = 0;
    bool intact = link_drain(link, sink, data);
    remote_read(remote, lane_address + offsetof(struct pipe_lane, reader.cursor), &cursor,
                sizeof cursor);
    if (intact && cursor != copy.reader.cursor)
        return PEEK_BUSY;
    struct drain drain = {link, sink, data, .overwritten = !intact};
    if (intact)
        drain_copy(&drain, &copy);
    return drain.overwritten ? PEEK_OVERWRITTEN : PEEK_DONE;
}
