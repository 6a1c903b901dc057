// memleak-run: starts a collector, runs the program with libmi.so preloaded, and ends as it did.
#include "common/program.h"
#include "tools/run/arguments.h"
#include "tools/run/child.h"
#include "tools/run/failure.h"
#include "tools/run/parts.h"
#include "tools/run/recording.h"
#include "tools/run/supervise.h"

#include <limits.h>
#include <sys/wait.h>

struct run {
    struct inheritance inheritance;
    struct run_summary summary;
    char **arguments;
    char path[PATH_MAX];
    struct preload_path library;
    struct child child;
    struct run_recording recording;
};

static void find_program(struct run *run)
{
    const char *name = run->arguments[0];
    int error = program_find(name, run->path, sizeof run->path);
    if (error)
        fail_to_execute(name, error);
    if (!program_is_ours(run->path))
        return;
    if (run_summary_gate(&run->summary))
        errx(STATUS_FAILED, "%s is one of memleak's own commands, which are never recorded", name);
    warnx("%s is one of memleak's own commands, so it runs without being recorded", name);
    inheritance_exec(&run->inheritance, run->path, run->arguments);
    fail_to_execute(name, errno);
}

// A program that refuses the library may still start others that take it.
static const char *library_to_preload(const struct run *run)
{
    char reason[PATH_MAX + 128];
    if (!program_refuses_preload(run->path, reason, sizeof reason))
        return run->library.path;
    warnx("%s; it runs without being recorded", reason);
    return program_is_foreign(run->path) ? NULL : run->library.path;
}

// Returns the program's wait status.
static int run_program(struct run *run, char **words)
{
    run->library = parts_library();
    run->child =
        child_prepare(&run->inheritance, run->path, run->arguments, library_to_preload(run));
    struct witness witness = witness_start(run->child.pid, words);
    if (!run_recording_begin(&run->recording, run->child.pid, run->path, run->arguments)) {
        witness_dismiss(&witness);
        kill(run->child.pid, SIGKILL);
        waitpid(run->child.pid, NULL, 0);
        parts_release_library(&run->library);
        supervise_end_as(W_EXITCODE(STATUS_FAILED, 0));
    }
    child_release(&run->child, &run->recording.startup.session);
    int status = supervise(run->child.pid, &witness);
    witness_dismiss(&witness);
    return status;
}

static void finish_recording(struct run *run, int status)
{
    unsigned running = run_recording_end(&run->recording, status);
    waitpid(run->child.pid, NULL, 0);
    if (running)
        warnx("%u %s running, and still being recorded to %s", running,
              running == 1 ? "descendant is" : "descendants are", run->recording.startup.output);
    else
        parts_release_library(&run->library);
}

int main(int count, char **words)
{
    static struct run run;
    inheritance_save(&run.inheritance);
    run.arguments = run_arguments_parse(count, words, &run.summary);
    find_program(&run);
    run_summary_check(&run.summary);

    int status = run_program(&run, words);
    // Death by a signal says more than the gate does, and fails a build as well.
    int gate = run_summary_gate(&run.summary);
    int unless_passed = gate && WIFEXITED(status) ? W_EXITCODE(gate, 0) : status;
    supervise_allow_interruption(unless_passed);
    finish_recording(&run, status);

    int error = child_exec_error(&run.child);
    if (error == ENOENT)
        errx(STATUS_NOT_FOUND, "cannot run %s: its interpreter is missing", run.arguments[0]);
    if (error)
        fail_to_execute(run.arguments[0], error);
    bool passed = run_summary_print(&run.summary, run.recording.startup.output);
    supervise_end_as(passed ? status : unless_passed);
}
