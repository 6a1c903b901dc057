// A child queues numbered real-time signals at this process, whose threads take them, and sends
// SIGWINCH, which is ignored. Each number must arrive once, and a thread that
// blocks those signals must never see epoll_wait fail. Prints "ready"; it ends with its input.
#include "test/cases/case.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum {
    THREADS = 3,
    MOST_IN_FLIGHT = 100
};

static struct tally {
    atomic_long sent, received, sum;
} * tally;

static void on_signal(int number, siginfo_t *info, void *context)
{
    (void)number, (void)context;
    tally->sum += info->si_value.sival_int;
    tally->received++;
}

static void *take_signals(void *unused)
{
    sigset_t none;
    sigemptyset(&none);
    for (;;)
        sigsuspend(&none);
    return unused;
}

static void send_signals(pid_t target)
{
    while (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) == 0) {
        if (tally->sent - tally->received < MOST_IN_FLIGHT)
            CHECK(sigqueue(target, SIGRTMIN, (union sigval){.sival_int = (int)++tally->sent}) == 0);
        kill(target, SIGWINCH);
        usleep(20);
    }
    _exit(0);
}

int main(void)
{
    tally = mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO};
    sigaddset(&action.sa_mask, SIGRTMIN);
    CHECK(sigaction(SIGRTMIN, &action, NULL) == 0);
    CHECK(sigprocmask(SIG_BLOCK, &action.sa_mask, NULL) == 0);
    pid_t self = getpid(), sender = fork();
    if (!sender)
        send_signals(self);
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&(pthread_t){0}, NULL, take_signals, NULL) == 0);
    CHECK(write(STDOUT_FILENO, "ready\n", 6) == 6);

    int set = epoll_create1(0), status;
    struct epoll_event event = {.events = EPOLLIN};
    CHECK(epoll_ctl(set, EPOLL_CTL_ADD, STDIN_FILENO, &event) == 0);
    CHECK(epoll_wait(set, &event, 1, -1) == 1);
    CHECK(waitpid(sender, &status, 0) == sender && status == 0);
    while (tally->received < tally->sent)
        usleep(1000);
    CHECK(tally->received == tally->sent && tally->sum == tally->sent * (tally->sent + 1) / 2);
    printf("%ld\n", tally->sent);
    return 0;
}
