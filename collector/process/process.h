// One recorded address space, from its announcement until nothing more is needed of it.
#ifndef COLLECTOR_PROCESS_PROCESS_H
#define COLLECTOR_PROCESS_PROCESS_H

#include "collector/heap/heap.h"
#include "collector/managed/managed.h"
#include "collector/names/code.h"
#include "collector/process/inbox.h"
#include "collector/process/link.h"
#include "collector/process/timeline.h"
#include "collector/resources/table.h"
#include "collector/scan/threads.h"
#include "collector/shot/state.h"
#include "common/mode.h"

// Forks that the parent has begun and whose children have yet to announce themselves.
struct forks {
    uint32_t begun, settled;
    uint32_t refused;              // children that have a row which says why
    uint32_t calm_at;              // how many had begun when none was last pending
    pid_t heard[CHANNEL_CHILDREN]; // the latest children that did announce themselves
    double waiting_since;
    uint64_t children, elder_siblings;
    uint32_t parent_id;
    bool is_child;
    bool claiming; // a child is here now, perhaps one that the parent said nothing of
    uint32_t journal_floor[LANE_COUNT]; // every change from these positions on is in the journal
};

// Each part has its own file, and all are under the run's lock.
struct process {
    uint32_t id;
    enum mode mode;
    command_line command;
    double started;
    char *reason;      // why events may be missing
    bool disconnected; // its events can no longer be had or trusted
    bool ended;        // it stays only for the sake of its shots and forks
    size_t note_count;

    // The ways to it.
    struct remote remote;
    int pidfd; // or -1
    struct link link;

    // What its events have told.
    struct message_layout layout;
    struct heap heap;
    struct code code;
    struct threads threads;
    struct resource_table resources;
    struct managed managed;
    struct inbox inbox;

    struct forks forks;
    struct timeline timeline;
    struct shot_state shots;
};

// Writes a process's row and returns its id. Ids are in order of start.
uint32_t process_add_row(uint32_t parent_id, bool forked, pid_t pid, const command_line *command,
                         const char *reason);

// The id that the next row will have.
uint32_t process_next_id(void);

// Records how a row's process ended. A negative status is an unknown one.
void process_store_end(uint32_t id, int wait_status);
void process_store_exec(uint32_t id);

// The first reason stands.
void process_mark_incomplete(struct process *process, const char *reason);

// Adds a line to the report, of the kind `setting` or `warning`.
void process_add_note(struct process *process, const char *kind, const char *line);

// Writes what is new in the timeline, with the totals.
void process_store_progress(struct process *process);

void process_free(struct process *process);

#endif
