// Usage: lone_calls NAME. Makes that kind of system call on its first thread, and fails if the call
// ends as it would not have without heap shots. Prints "ready". A transfer lasts until input ends.
#include "test/cases/case.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <sys/epoll.h>

static char cargo[1 << 22];
static int peer;

static void *reset_after_input(void *unused)
{
    const struct linger at_once = {.l_onoff = 1};
    CHECK(read(STDIN_FILENO, &(char){0}, 1) == 0);
    CHECK(setsockopt(peer, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once) == 0);
    CHECK(close(peer) == 0);
    return unused;
}

// To a peer that sends a little, reads nothing, and in the end resets the connection.
static int connect_to_stalled_peer(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct sockaddr *name = (struct sockaddr *)&address;
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0), fd = socket(AF_INET, SOCK_STREAM, 0);
    CHECK(setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){1 << 16}, sizeof(int)) == 0);
    CHECK(bind(listener, name, size) == 0 && listen(listener, 1) == 0);
    CHECK(getsockname(listener, name, &size) == 0 && connect(fd, name, size) == 0);
    peer = accept(listener, NULL, NULL);
    CHECK(write(peer, cargo, 100) == 100);
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, reset_after_input, NULL) == 0);
    return fd;
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    puts("ready");
    fflush(stdout);
    if (strcmp(argv[1], "time_out") == 0)
        return epoll_wait(epoll_create1(0), &(struct epoll_event){0}, 1, 1000);
    if (strcmp(argv[1], "read_device") == 0) {
        int fd = open("/dev/urandom", O_RDONLY);
        while (poll(&(struct pollfd){.fd = STDIN_FILENO}, 1, 0) == 0)
            CHECK(read(fd, cargo, sizeof cargo) == sizeof cargo);
        return 0;
    }
    int fd = connect_to_stalled_peer();
    ssize_t result;
    do
        result = strcmp(argv[1], "write_until_reset") == 0
                     ? write(fd, cargo, sizeof cargo)
                     : recv(fd, cargo, sizeof cargo, MSG_WAITALL);
    while (result > 0);
    CHECK(result < 0 && errno == ECONNRESET);
    return 0;
}
