#include "tools/report/database/processes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/database/format.h"
#include "tools/report/base/figures.h"
#include "tools/report/base/names.h"

static void read_shots(struct process *process)
{
    struct row row = row_query(process->recording,
                               "SELECT id, number, cause, caveat, seconds, pause, scanned, blocks,"
                               " bytes, resident_bytes, resident_live_bytes, resident_slack_bytes, "
                               "copied, in_place_reason,"
                               " omits_inherited, " SQL_SHOT_IS_GLANCE
                               " FROM shots WHERE process_id = ?1 ORDER BY number",
                               process->id, 0);
    while (row_next(row)) {
        struct heap_shot shot = {.id = row_int(row, 0),
                                 .number = row_int(row, 1),
                                 .cause = row_text(row, 2),
                                 .caveat = row_text(row, 3),
                                 .copied = row_int(row, 12),
                                 .in_place_reason = row_text(row, 13),
                                 .seconds = row_real(row, 4),
                                 .pause = row_real(row, 5),
                                 .scanned = row_int(row, 6),
                                 .live = row_amount(row, 7),
                                 .resident = row_int_or_unknown(row, 9),
                                 .resident_live = row_int_or_unknown(row, 10),
                                 .resident_slack = row_int_or_unknown(row, 11)};
        shot.omits_inherited = row_int(row, 14);
        shot.omits_holders = row_int(row, 15);
        VECTOR_PUSH(&process->shots, shot);
    }
    object_store_adopt(&process->recording->store, process->shots.items);
}

// What the recording leaves out of a process is said among its warnings.
static void add_own_notes(struct process *process)
{
    const struct heap_shot *last =
        process->shots.count ? &process->shots.items[process->shots.count - 1] : NULL;
    if (last && last->omits_holders)
        VECTOR_PUSH(&process->notes,
                    (struct run_note){
                        "warning",
                        "its blocks have no types, holders or paths, which are left out for a busy "
                        "server's later children that lose nothing; --full-scan keeps them"});
    if (last && last->omits_inherited)
        VECTOR_PUSH(&process->notes,
                    (struct run_note){"warning",
                                      "it was a short-lived fork of a large process, so only the "
                                      "blocks that it allocated itself were scanned and are shown; "
                                      "--full-scan also finds inherited blocks that it lost"});
    if (process->stands_for == 1)
        return;
    char *text = xformat("it stands for %s ended processes of %s, which were folded into one to "
                         "keep the recording under --max-size; their blocks and calls are added up",
                         commas(process->stands_for).text, process->program);
    VECTOR_PUSH(&process->notes,
                (struct run_note){"warning", object_store_adopt(&process->recording->store, text)});
}

static void read_notes(struct process *process)
{
    struct row row = row_query(
        process->recording, "SELECT kind, text FROM notes WHERE process_id = ?1", process->id, 0);
    while (row_next(row))
        VECTOR_PUSH(&process->notes, (struct run_note){row_text(row, 0), row_text(row, 1)});
    add_own_notes(process);
    object_store_adopt(&process->recording->store, process->notes.items);
}

static void read_command(struct process *process, struct row row, int column)
{
    process->arguments = row_blob(row, column, &process->arguments_size);
    process->program = name_without_folder(process->arguments);
    size_t size = process->arguments_size;
    while (size && !process->arguments[size - 1])
        size--;
    char *command = object_store_text(&process->recording->store, process->arguments, size);
    for (size_t i = 0; i < size; i++) {
        if (!command[i])
            command[i] = ' ';
    }
    process->command = command;
}

static void read_ending(struct process *process, const char *word)
{
    const struct recording *recording = process->recording;
    if (strcmp(word, "exit") == 0) {
        process->ending = PROCESS_EXITED;
    } else if (strcmp(word, "signal") == 0) {
        process->ending = PROCESS_SIGNALLED;
    } else if (strcmp(word, "exec") == 0) {
        process->ending = PROCESS_EXECUTED;
    } else if ((*word ? strcmp(word, "running") == 0 : recording->reader.live) &&
               !recording->failure) {
        process->ending = PROCESS_GOES_ON;
    } else {
        process->ending = RUN_END_UNKNOWN;
        if (!*word && !process->reason)
            process->reason = recording->failure ? recording->failure
                                                 : "the recording ended before the process did";
    }
}

static void read_process(struct process *process, struct row row)
{
    *process = (struct process){.recording = row.recording,
                                .id = row_int(row, 0),
                                .parent_id = row_int_or_unknown(row, 1),
                                .pid = row_int(row, 3),
                                .started = row_real(row, 5),
                                .ended = row_has(row, 6) ? row_real(row, 6) : UNKNOWN,
                                .code = row_int(row, 8),
                                .faulted = row_has(row, 9),
                                .fault_address = row_int(row, 9),
                                .reason = row_text(row, 10),
                                .allocated = row_amount(row, 11),
                                .peak = row_amount(row, 13),
                                .peak_seconds = row_real(row, 15),
                                .mode = row_text(row, 16),
                                .stands_for = row_int(row, 18)};
    process->title = row_text(row, 17);
    read_command(process, row, 4);
    read_ending(process, row_word(row, 7));
    read_shots(process);
    read_notes(process);
}

struct processes processes_read(struct recording *recording, int64_t id_offset)
{
    struct row row = row_query(recording, "SELECT count(*) FROM processes", 0, 0);
    size_t total = row_next(row) ? row_int(row, 0) : 0;
    struct processes processes = {
        object_store_new(&recording->store, total * sizeof(struct process)), 0};
    struct map by_id = {0};
    row = row_query(recording,
                    "SELECT id, parent_id, forked, pid, command, started, ended, ending, code,"
                    " fault_address, reason, calls, allocated_bytes, peak_blocks, peak_bytes,"
                    " peak_seconds, mode, title, stands_for FROM processes ORDER BY id",
                    0, 0);
    while (processes.count < total && row_next(row)) {
        struct process *process = &processes.items[processes.count++];
        read_process(process, row);
        process->id_offset = id_offset;
        if (row_int(row, 2))
            process->forked_from = recording_recall(&by_id, process->parent_id);
        recording_remember(&by_id, process->id, process);
    }
    map_free(&by_id);
    return processes;
}

const struct heap_shot *process_shot(const struct process *process, int64_t number)
{
    for (size_t i = 0; i < process->shots.count; i++) {
        if (process->shots.items[i].number == number)
            return &process->shots.items[i];
    }
    return NULL;
}

const char *process_mode_phrase(const struct process *process)
{
    static const char *const phrases[] = {
        "sampled, so only some blocks have a stack, and calls and the peak are estimates",
        "attached, so blocks from before that have no stack",
        "inspected, so blocks have no stack and no age, and calls were not counted",
    };
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        if (strncmp(phrases[i], process->mode, strcspn(phrases[i], ",")) == 0)
            return phrases[i];
    }
    return NULL;
}

char *process_ending_phrase(const struct process *process)
{
    const char *signal_name = sigabbrev_np((int)process->code);
    switch (process->ending) {
    case PROCESS_GOES_ON:
        return xstrdup(strcmp(process->mode, "inspected") == 0 ? "was running"
                                                               : "is still running");
    case PROCESS_EXITED:
        return xformat("exited with status %" PRId64, process->code);
    case PROCESS_SIGNALLED:
        return signal_name
                   ? xformat("was killed by signal %" PRId64 " (SIG%s)", process->code, signal_name)
                   : xformat("was killed by signal %" PRId64, process->code);
    case PROCESS_EXECUTED:
        return xstrdup("called exec");
    default:
        return xstrdup("has no recorded ending");
    }
}
