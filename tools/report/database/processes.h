// The recorded processes, with their heap shots and notes.
#ifndef TOOLS_REPORT_DATABASE_PROCESSES_H
#define TOOLS_REPORT_DATABASE_PROCESSES_H

#include <string.h>

#include "tools/report/database/recording.h"

enum run_ending {
    PROCESS_GOES_ON,
    PROCESS_EXITED,
    PROCESS_SIGNALLED,
    PROCESS_EXECUTED,
    RUN_END_UNKNOWN,
};

struct heap_shot {
    int64_t id, number;
    const char *cause, *caveat;
    bool copied;
    const char *in_place_reason;
    double seconds, pause;
    bool omits_inherited, omits_holders;
    bool scanned;
    struct amount live;
    int64_t resident, resident_live, resident_slack; // each may be UNKNOWN
};

struct run_note {
    const char *kind, *text;
};

// One address space, from its start to its end.
struct process {
    struct recording *recording;
    int64_t id, parent_id, pid; // parent_id may be UNKNOWN
    int64_t id_offset; // added to both ids when they are shown, so that each recording's differ
    const char *mode;  // exact, sampled, attached or inspected
    const struct process *forked_from; // or NULL
    const char *arguments;             // each followed by a zero byte
    size_t arguments_size;
    const char *command; // the arguments with spaces between
    const char *program; // the first of them without its folder
    const char *title;   // what it last called itself, if that is not the command; or NULL
    int64_t stands_for;  // ended processes that were folded into it, with itself
    double started, ended;
    enum run_ending ending;
    int64_t code;
    bool faulted;
    uint64_t fault_address;
    const char *reason;      // why it is incomplete, or NULL
    struct amount allocated; // all calls and their bytes
    struct amount peak;
    double peak_seconds;
    VECTOR(struct heap_shot) shots; // in order
    VECTOR(struct run_note) notes;
};

struct processes {
    struct process *items; // in order of id
    size_t count;
};

struct processes processes_read(struct recording *recording, int64_t id_offset);

static inline int64_t process_shown_id(const struct process *process)
{
    return process->id + process->id_offset;
}

static inline int64_t process_shown_parent_id(const struct process *process)
{
    return process->parent_id == UNKNOWN ? UNKNOWN : process->parent_id + process->id_offset;
}

// The Unix time of a moment in its recording.
static inline double process_time(const struct process *process, double seconds)
{
    return (double)process->recording->started_at + seconds;
}

// The change in its live bytes from its first shot to this one, which may be NULL.
static inline int64_t process_growth(const struct process *process, const struct heap_shot *shot)
{
    return shot ? shot->live.bytes - process->shots.items[0].live.bytes : 0;
}

// The shot with a number, or NULL.
const struct heap_shot *process_shot(const struct process *process, int64_t number);

static inline bool process_is_sampled(const struct process *process)
{
    return strcmp(process->mode, "sampled") == 0;
}

// What its mode means for the reader; NULL for an exact recording.
const char *process_mode_phrase(const struct process *process);

// How it ended, as in "exited with status 0". The caller frees it.
char *process_ending_phrase(const struct process *process);

#endif
