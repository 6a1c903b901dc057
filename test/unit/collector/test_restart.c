#include "collector/scan/restart.h"
#include "common/procfs.h"
#include "test/unit/dice.h"
#include "test/unit/unit.h"

#include <limits.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    STOPS = 3000,
    LONGEST_GAP = 20000 // turns of a loop: about as long as a thread takes to wake up
};

static const char cargo[1 << 16];

static void stop(pid_t child)
{
    int status;
    assert_int_equal(ptrace(PTRACE_SEIZE, child, NULL, NULL), 0);
    arch_before_stop(child);
    ptrace(PTRACE_INTERRUPT, child, NULL, NULL);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSTOPPED(status));
}

static void end(pid_t child)
{
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
}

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
        int cut_short = 0;
        for (int i = 0; i < STOPS; i++) {
            stop(remote.pid);
            struct system_call call;
            long result;
            cut_short += arch_ending_call(remote.pid, &call, &result) &&
                         restart_is_cut_short(&remote, &call, result);
            ptrace(PTRACE_DETACH, remote.pid, NULL, NULL);
            for (volatile uint64_t gap = roll(&seed, LONGEST_GAP); gap; gap--)
                continue;
        }
        end(remote.pid);
        assert_int_equal(cut_short, 0);
    }
}

// Says that it is about to wait, and works for a while after each byte that it gets.
static void serve(int fd)
{
    struct epoll_event event = {.events = EPOLLIN};
    int set = epoll_create1(0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    epoll_ctl(set, EPOLL_CTL_ADD, fd, &event);
    while (write(fd, "", 1) == 1 && epoll_wait(set, &event, 1, INT_MAX) == 1 &&
           read(fd, &(char){0}, 1) == 1)
        for (clock_t until = clock() + CLOCKS_PER_SEC / 20; clock() < until;)
            continue;
    _exit(1);
}

static void a_wait_after_some_work_has_a_deadline_of_its_own(void **state)
{
    (void)state;
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    struct remote remote = {.pid = fork()};
    if (!remote.pid)
        serve(ends[1]);
    struct restarts restarts = {0};
    for (int round = 0; round < 3; round++) {
        assert_int_equal(read(ends[0], &(char){0}, 1), 1);
        while (procfs_stat(remote.pid).state != 'S')
            usleep(100);
        stop(remote.pid);
        assert_true(restart_thread(&restarts, &remote, remote.pid));
        restart_end_round(&restarts);
        assert_int_equal(restarts.earlier.count, 1);
        restarts.earlier.items[0].deadline = 0;
        assert_int_equal(write(ends[0], "", 1), 1);
        ptrace(PTRACE_DETACH, remote.pid, NULL, NULL);
    }
    end(remote.pid);
    restart_free(&restarts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_that_is_about_to_be_made_again_has_moved_nothing),
        cmocka_unit_test(a_wait_after_some_work_has_a_deadline_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
