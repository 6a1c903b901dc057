#include "tools/report/database/processes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/report/base/names.h"

static void read_shots(struct run *run)
{
    struct row row = row_query(run->recording,
                               "SELECT id, number, cause, caveat, seconds, pause, scanned, blocks,"
                               " bytes, resident_bytes, resident_live_bytes, resident_slack_bytes"
                               " FROM shots WHERE process_id = ?1 ORDER BY number",
                               run->id, 0);
    while (row_next(row)) {
        struct heap_shot shot = {.id = row_int(row, 0),
                                 .number = row_int(row, 1),
                                 .cause = row_text(row, 2),
                                 .caveat = row_text(row, 3),
                                 .seconds = row_real(row, 4),
                                 .pause = row_real(row, 5),
                                 .scanned = row_int(row, 6),
                                 .live = row_amount(row, 7),
                                 .resident = row_int_or_unknown(row, 9),
                                 .resident_live = row_int_or_unknown(row, 10),
                                 .resident_slack = row_int_or_unknown(row, 11)};
        VECTOR_PUSH(&run->shots, shot);
    }
    object_store_adopt(&run->recording->store, run->shots.items);
}

static void read_notes(struct run *run)
{
    struct row row =
        row_query(run->recording, "SELECT kind, text FROM notes WHERE process_id = ?1", run->id, 0);
    while (row_next(row))
        VECTOR_PUSH(&run->notes, (struct run_note){row_text(row, 0), row_text(row, 1)});
    object_store_adopt(&run->recording->store, run->notes.items);
}

static void read_command(struct run *run, struct row row, int column)
{
    run->arguments = row_blob(row, column, &run->arguments_size);
    run->program = name_without_folder(run->arguments);
    size_t size = run->arguments_size;
    while (size && !run->arguments[size - 1])
        size--;
    char *command = object_store_text(&run->recording->store, run->arguments, size);
    for (size_t i = 0; i < size; i++) {
        if (!command[i])
            command[i] = ' ';
    }
    run->command = command;
}

static void read_ending(struct run *run, const char *word)
{
    const struct recording *recording = run->recording;
    if (strcmp(word, "exit") == 0) {
        run->ending = RUN_EXITED;
    } else if (strcmp(word, "signal") == 0) {
        run->ending = RUN_SIGNALLED;
    } else if (strcmp(word, "exec") == 0) {
        run->ending = RUN_EXECUTED;
    } else if (!*word && recording->reader.live && !recording->failure) {
        run->ending = RUN_GOES_ON;
    } else {
        run->ending = RUN_END_UNKNOWN;
        if (!*word && !run->reason)
            run->reason = recording->failure ? recording->failure
                                             : "the recording ended before the process did";
    }
}

static void read_run(struct run *run, struct row row)
{
    *run = (struct run){.recording = row.recording,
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
                        .peak_seconds = row_real(row, 15)};
    read_command(run, row, 4);
    read_ending(run, row_word(row, 7));
    read_shots(run);
    read_notes(run);
}

struct runs runs_read(struct recording *recording)
{
    struct row row = row_query(recording, "SELECT count(*) FROM processes", 0, 0);
    size_t total = row_next(row) ? row_int(row, 0) : 0;
    struct runs runs = {object_store_new(&recording->store, total * sizeof(struct run)), 0};
    struct map by_id = {0};
    row = row_query(recording,
                    "SELECT id, parent_id, forked, pid, command, started, ended, ending, code,"
                    " fault_address, reason, calls, allocated_bytes, peak_blocks, peak_bytes,"
                    " peak_seconds FROM processes ORDER BY id",
                    0, 0);
    while (runs.count < total && row_next(row)) {
        struct run *run = &runs.items[runs.count++];
        read_run(run, row);
        if (row_int(row, 2))
            run->forked_from = recording_recall(&by_id, run->parent_id);
        recording_remember(&by_id, run->id, run);
    }
    map_free(&by_id);
    return runs;
}

const struct heap_shot *run_shot(const struct run *run, int64_t number)
{
    for (size_t i = 0; i < run->shots.count; i++) {
        if (run->shots.items[i].number == number)
            return &run->shots.items[i];
    }
    return NULL;
}

char *run_ending_phrase(const struct run *run)
{
    const char *signal_name = sigabbrev_np((int)run->code);
    switch (run->ending) {
    case RUN_GOES_ON:
        return xstrdup("is still running");
    case RUN_EXITED:
        return xformat("exited with status %" PRId64, run->code);
    case RUN_SIGNALLED:
        return signal_name
                   ? xformat("was killed by signal %" PRId64 " (SIG%s)", run->code, signal_name)
                   : xformat("was killed by signal %" PRId64, run->code);
    case RUN_EXECUTED:
        return xstrdup("called exec");
    default:
        return xstrdup("has no recorded ending");
    }
}
