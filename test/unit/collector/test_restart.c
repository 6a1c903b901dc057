#include "collector/scan/restart.h"
#include "test/unit/dice.h"
#include "test/unit/unit.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STOPS = 3000,
    LONGEST_GAP = 20000 // turns of a loop: about as long as a thread takes to wake up
};

static const char cargo[1 << 16];

// A process that waits to send, and never gets a byte out.
static pid_t start_sender(bool writes)
{
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    while (send(ends[0], cargo, sizeof cargo, MSG_DONTWAIT) > 0)
        continue;
    pid_t child = fork();
    assert_true(child >= 0);
    if (!child) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        _exit(writes ? write(ends[0], cargo, sizeof cargo) < 0
                     : send(ends[0], cargo, sizeof cargo, 0) < 0);
    }
    close(ends[0]);
    close(ends[1]);
    return child;
}

// A stop that follows closely on another can find the thread set back to make its call again. The
// call's number then stands where a count of bytes would.
static void a_call_that_is_about_to_be_made_again_has_moved_nothing(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int writes = 0; writes < 2; writes++) {
        struct remote remote = {.pid = start_sender(writes)};
        int status, cut_short = 0;
        for (int i = 0; i < STOPS; i++) {
            assert_int_equal(ptrace(PTRACE_SEIZE, remote.pid, NULL, NULL), 0);
            arch_before_stop(remote.pid);
            ptrace(PTRACE_INTERRUPT, remote.pid, NULL, NULL);
            assert_int_equal(waitpid(remote.pid, &status, 0), remote.pid);
            assert_true(WIFSTOPPED(status));
            struct system_call call;
            long result;
            cut_short += arch_ending_call(remote.pid, &call, &result) &&
                         restart_is_cut_short(&remote, &call, result);
            ptrace(PTRACE_DETACH, remote.pid, NULL, NULL);
            for (volatile uint64_t gap = roll(&seed, LONGEST_GAP); gap; gap--)
                continue;
        }
        kill(remote.pid, SIGKILL);
        waitpid(remote.pid, &status, 0);
        assert_int_equal(cut_short, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_that_is_about_to_be_made_again_has_moved_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
