#include "collector/process/process.h"

#include "collector/run.h"
#include "collector/store/store.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_NOTES = 256
};

static uint32_t row_count;

uint32_t process_next_id(void)
{
    return row_count + 1;
}

uint32_t process_add_row(uint32_t parent_id, bool forked, pid_t pid, const command_line *command,
                         const char *reason)
{
    STORE("INSERT INTO processes (id, parent_id, forked, pid, command, started, reason) "
          "VALUES (?, ?, ?, ?, ?, ?, ?)",
          integer(row_count + 1), optional(parent_id), integer(forked), integer((uint64_t)pid),
          blob(command->count ? command->items : "", command->count), real(run_seconds()),
          text(reason));
    return ++row_count;
}

static void store_ending(uint32_t id, const char *ending, struct value code)
{
    STORE("UPDATE processes SET ended = coalesce(ended, ?), ending = ?, code = ? "
          "WHERE id = ? AND ending IS NOT 'exec'",
          real(run_seconds()), text(ending), code, integer(id));
}

void process_store_end(uint32_t id, int wait_status)
{
    if (wait_status < 0)
        store_ending(id, "unknown", optional(0));
    else if (WIFSIGNALED(wait_status))
        store_ending(id, "signal", integer(WTERMSIG(wait_status)));
    else
        store_ending(id, "exit", integer(WEXITSTATUS(wait_status)));
}

void process_store_exec(uint32_t id)
{
    store_ending(id, "exec", optional(0));
}

void process_mark_incomplete(struct process *process, const char *reason)
{
    if (process->reason)
        return;
    process->reason = xstrdup(reason);
    STORE("UPDATE processes SET reason = ? WHERE id = ?", text(reason), integer(process->id));
}

void process_add_note(struct process *process, const char *kind, const char *line)
{
    if (process->note_count++ < MAX_NOTES)
        STORE("INSERT OR IGNORE INTO notes VALUES (?, ?, ?)", integer(process->id), text(kind),
              text(line));
}

void process_store_progress(struct process *process)
{
    const struct totals *totals = &process->heap.totals;
    managed_store_progress(&process->managed, process->id);
    if (timeline_store(&process->timeline, process->id))
        STORE("UPDATE processes SET calls = ?, allocated_bytes = ?, peak_bytes = ?, "
              "peak_blocks = ?, peak_seconds = max(?, started) WHERE id = ?",
              integer(totals->allocated.blocks), integer(totals->allocated.bytes),
              integer(totals->peak.bytes), integer(totals->peak.blocks),
              real((double)totals->peak_tick / TICKS_PER_SECOND), integer(process->id));
}

struct announced_exec announced_exec_parse(pid_t pid, const char *text, size_t size)
{
    size_t path_size = strnlen(text, size);
    struct announced_exec exec = {.pid = pid, .path = xformat("%.*s", (int)path_size, text)};
    for (size_t i = path_size + 1; i < size; i++)
        VECTOR_PUSH(&exec.command, text[i]);
    return exec;
}

void announced_exec_free(struct announced_exec *exec)
{
    free(exec->path);
    free(exec->command.items);
    *exec = (struct announced_exec){0};
}

void process_free(struct process *process)
{
    free(process->command.items);
    remote_close(&process->remote);
    if (process->pidfd >= 0)
        close(process->pidfd);
    link_close(&process->link);
    heap_free(&process->heap);
    code_free(&process->code);
    threads_free(&process->threads);
    timeline_free(&process->timeline);
    managed_free(&process->managed);
    history_free(&process->history);
    restart_free(&process->restarts);
    for (size_t i = 0; i < process->partial_messages.count; i++)
        free(process->partial_messages.items[i].bytes.items);
    free(process->partial_messages.items);
    free(process->shot_requests.items);
    for (size_t i = 0; i < process->child_execs.count; i++)
        announced_exec_free(&process->child_execs.items[i]);
    free(process->child_execs.items);
    announced_exec_free(&process->own_exec);
    free(process->crash_frames.items);
    free(process->reason);
    free(process);
}
