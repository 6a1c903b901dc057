// Waits in many kinds of call at once, a thread for each, and fails if a wait ends in any way but
// the one that it was made for: by its time-out and no sooner, or by its release.
// Prints "ready", then "timed out" once every timed wait has. It ends with its input.
// Given a signal's number, it first sends that to each thread while it waits.
#include "test/cases/case.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <time.h>

enum {
    TIMEOUT_MS = 300,
    TRANSFERS = 3,     // the last of the waits
    CLOCK_TICK_MS = 10 // sockets count in these, and may be one short
};
static const struct timespec TIMEOUT = {0, TIMEOUT_MS * 1000000L};
static const struct timeval TIMEOUT_US = {0, TIMEOUT_MS * 1000L};

static int release[2]; // a pipe that is closed at the end
static sem_t released;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static struct timespec deadline(void)
{
    double time = now() + TIMEOUT_MS / 1000.0;
    return (struct timespec){(time_t)time, (long)((time - (double)(time_t)time) * 1e9)};
}

static int timed_socket(int option)
{
    int pair[2];
    CHECK(socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0);
    CHECK(setsockopt(pair[0], SOL_SOCKET, option, &TIMEOUT_US, sizeof TIMEOUT_US) == 0);
    return pair[0];
}

static bool in_epoll(void)
{
    return epoll_wait(epoll_create1(0), &(struct epoll_event){0}, 1, TIMEOUT_MS) == 0;
}

static bool in_epoll_pwait(void)
{
    return epoll_pwait(epoll_create1(0), &(struct epoll_event){0}, 1, TIMEOUT_MS, NULL) == 0;
}

static bool in_poll(void)
{
    return poll(NULL, 0, TIMEOUT_MS) == 0;
}

static bool in_ppoll(void)
{
    return ppoll(NULL, 0, &TIMEOUT, NULL) == 0;
}

static bool in_select(void)
{
    struct timeval left = TIMEOUT_US;
    return select(0, NULL, NULL, NULL, &left) == 0;
}

static bool in_nanosleep(void)
{
    return nanosleep(&TIMEOUT, &(struct timespec){0}) == 0;
}

static bool in_usleep(void)
{
    return usleep(TIMEOUT_MS * 1000) == 0;
}

static bool in_sigtimedwait(void)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGUSR2);
    return sigtimedwait(&set, NULL, &TIMEOUT) < 0 && errno == EAGAIN;
}

static bool in_timed_semaphore(void)
{
    sem_t never;
    sem_init(&never, 0, 0);
    struct timespec until = deadline();
    return sem_clockwait(&never, CLOCK_MONOTONIC, &until) < 0 && errno == ETIMEDOUT;
}

static bool in_futex(void)
{
    return syscall(SYS_futex, &(int){0}, FUTEX_WAIT_PRIVATE, 0, &TIMEOUT) < 0 && errno == ETIMEDOUT;
}

static bool in_timed_recv(void)
{
    return recv(timed_socket(SO_RCVTIMEO), &(char){0}, 1, 0) < 0 && errno == EAGAIN;
}

static bool in_timed_read(void)
{
    return read(timed_socket(SO_RCVTIMEO), &(char){0}, 1) < 0 && errno == EAGAIN;
}

static bool in_timed_send(void)
{
    static const char bytes[4096];
    int full = timed_socket(SO_SNDTIMEO);
    while (send(full, bytes, sizeof bytes, MSG_DONTWAIT) > 0)
        continue;
    return send(full, bytes, sizeof bytes, 0) < 0 && errno == EAGAIN;
}

static bool in_timed_accept(void)
{
    int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    // An address of this length has the kernel choose a name.
    CHECK(bind(listener, &(struct sockaddr){AF_UNIX, ""}, sizeof(sa_family_t)) == 0);
    CHECK(listen(listener, 1) == 0);
    CHECK(setsockopt(listener, SOL_SOCKET, SO_RCVTIMEO, &TIMEOUT_US, sizeof TIMEOUT_US) == 0);
    return accept(listener, NULL, NULL) < 0 && errno == EAGAIN;
}

static bool in_timed_connect(void)
{
    struct sockaddr_un address = {AF_UNIX, ""};
    struct sockaddr *name = (struct sockaddr *)&address;
    socklen_t size = sizeof address;
    int listener = socket(AF_UNIX, SOCK_STREAM, 0), late = socket(AF_UNIX, SOCK_STREAM, 0);
    CHECK(bind(listener, name, sizeof(sa_family_t)) == 0 && listen(listener, 0) == 0);
    CHECK(getsockname(listener, name, &size) == 0);
    while (connect(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0), name, size) == 0)
        continue;
    CHECK(setsockopt(late, SOL_SOCKET, SO_SNDTIMEO, &TIMEOUT_US, sizeof TIMEOUT_US) == 0);
    return connect(late, name, size) < 0 && errno == EAGAIN;
}

static bool in_read(void)
{
    return read(release[0], &(char){0}, 1) == 0;
}

static bool in_endless_epoll(void)
{
    int set = epoll_create1(0);
    struct epoll_event event = {.events = EPOLLIN};
    CHECK(epoll_ctl(set, EPOLL_CTL_ADD, release[0], &event) == 0);
    return epoll_wait(set, &event, 1, -1) == 1;
}

static bool in_semaphore(void)
{
    return sem_wait(&released) == 0;
}

// More than a pipe or socket holds, so each transfer blocks half done until the end.
static unsigned char cargo[1 << 20];
static int cargo_pipe[2], cargo_out[2], cargo_in[2];

static bool in_long_write(void)
{
    return write(cargo_pipe[1], cargo, sizeof cargo) == sizeof cargo;
}

static bool in_long_send(void)
{
    return send(cargo_out[1], cargo, sizeof cargo, MSG_NOSIGNAL) == sizeof cargo;
}

static bool in_long_recv(void)
{
    static unsigned char copy[sizeof cargo];
    CHECK(write(cargo_in[1], cargo, 100) == 100);
    return recv(cargo_in[0], copy, sizeof copy, MSG_WAITALL) == sizeof copy &&
           memcmp(copy, cargo, sizeof cargo) == 0;
}

// Slowly, so that shots meet the sender at several places.
static void take_cargo(int fd)
{
    unsigned char piece[1 << 15];
    for (size_t done = 0; done < sizeof cargo; usleep(1000)) {
        ssize_t count = read(fd, piece, sizeof piece);
        CHECK(count > 0 && memcmp(piece, cargo + done, (size_t)count) == 0);
        done += (size_t)count;
    }
}

static bool cleaned_up;

static void clean_up(void *unused)
{
    (void)unused;
    cleaned_up = true;
}

// With -fexceptions, only an unwinder that gets through the write runs the clean-up.
static void *in_endless_write(void *unused)
{
    int ends[2];
    pthread_cleanup_push(clean_up, NULL);
    CHECK(pipe(ends) == 0 && write(ends[1], cargo, sizeof cargo) < 0);
    pthread_cleanup_pop(false);
    return unused;
}

#define WAIT(function, is_timed)                                                                   \
    {                                                                                              \
        .name = #function, .call = (function), .timed = (is_timed)                                 \
    }

static struct wait {
    const char *name;
    bool (*call)(void);
    bool timed;
    pthread_t thread;
    _Atomic pid_t tid;
} waits[] = {
    WAIT(in_epoll, true),       WAIT(in_epoll_pwait, true),    WAIT(in_poll, true),
    WAIT(in_ppoll, true),       WAIT(in_select, true),         WAIT(in_nanosleep, true),
    WAIT(in_usleep, true),      WAIT(in_sigtimedwait, true),   WAIT(in_timed_semaphore, true),
    WAIT(in_futex, true),       WAIT(in_timed_recv, true),     WAIT(in_timed_read, true),
    WAIT(in_timed_send, true),  WAIT(in_timed_accept, true),   WAIT(in_timed_connect, true),
    WAIT(in_read, false),       WAIT(in_endless_epoll, false), WAIT(in_semaphore, false),
    WAIT(in_long_write, false), WAIT(in_long_send, false),     WAIT(in_long_recv, false),
};
static const struct wait *end = waits + sizeof waits / sizeof *waits;
static atomic_int failures;

static void *wait_once(void *data)
{
    struct wait *wait = data;
    wait->tid = gettid();
    double started = now();
    bool good = wait->call();
    double ms = (now() - started) * 1000;
    if (!good || (wait->timed && ms < TIMEOUT_MS - CLOCK_TICK_MS)) {
        fprintf(stderr, "%s ended after %.0f ms: %s\n", wait->name, ms, strerror(errno));
        failures++;
    }
    return NULL;
}

// True as well once it has ended.
static bool is_asleep(pid_t tid)
{
    char text[512] = "";
    snprintf(text, sizeof text, "/proc/self/task/%d/stat", tid);
    int fd = open(text, O_RDONLY);
    bool asleep = fd < 0 || read(fd, text, sizeof text - 1) <= 0 || strstr(text, ") S ");
    close(fd);
    return asleep;
}

static void join(bool timed)
{
    for (const struct wait *wait = waits; wait < end; wait++)
        if (wait->timed == timed)
            CHECK(pthread_join(wait->thread, NULL) == 0);
}

int main(int count, char **words)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    CHECK(pipe(release) == 0 && sem_init(&released, 0, 0) == 0);
    CHECK(pipe(cargo_pipe) == 0 && socketpair(AF_UNIX, SOCK_STREAM, 0, cargo_out) == 0 &&
          socketpair(AF_UNIX, SOCK_STREAM, 0, cargo_in) == 0);
    for (size_t i = 0; i < sizeof cargo; i++)
        cargo[i] = (unsigned char)(i % 251);
    // Any handled signal cuts a transfer short.
    bool transfers = count == 1;
    end -= transfers ? 0 : TRANSFERS;
    pthread_t writer;
    CHECK(pthread_create(&writer, NULL, in_endless_write, NULL) == 0);
    puts("ready");
    for (struct wait *wait = waits; wait < end; wait++) {
        CHECK(pthread_create(&wait->thread, NULL, wait_once, wait) == 0);
        while (count > 1 && !(wait->tid && is_asleep(wait->tid)))
            usleep(100);
        if (count > 1)
            pthread_kill(wait->thread, (int)strtol(words[1], NULL, 10));
    }
    join(true);
    puts("timed out");
    CHECK(read(STDIN_FILENO, &(char){0}, 1) == 0);
    CHECK(close(release[1]) == 0 && sem_post(&released) == 0);
    if (transfers) {
        take_cargo(cargo_pipe[0]);
        take_cargo(cargo_out[0]);
        CHECK(write(cargo_in[1], cargo + 100, sizeof cargo - 100) == sizeof cargo - 100);
    }
    join(false);
    CHECK(pthread_cancel(writer) == 0 && pthread_join(writer, NULL) == 0 && cleaned_up);
    return failures;
}
