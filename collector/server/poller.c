#include "collector/server/poller.h"

#include "collector/run.h"
#include "common/memory.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/epoll.h>

enum {
    READY_AT_ONCE = 256
};

struct watch {
    poller_handler *handler;
    void *data;
    bool is_stream;
    uint64_t handled_in; // the latest pass
};

static int epoll_fd = -1;
static VECTOR(struct watch) watches; // by descriptor

bool poller_open(void)
{
    epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    return epoll_fd >= 0;
}

void poller_watch(int fd, poller_handler *handler, void *data)
{
    while (watches.count <= (size_t)fd)
        VECTOR_PUSH(&watches, (struct watch){0});
    watches.items[fd] = (struct watch){.handler = handler, .data = data};
    if (epoll_ctl(epoll_fd, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.fd = fd}}))
        run_fail("the collector cannot watch another descriptor: %s", strerror(errno));
}

void poller_watch_stream(int fd, poller_handler *handler, void *data)
{
    poller_watch(fd, handler, data);
    watches.items[fd].is_stream = true;
}

void poller_ignore(int fd)
{
    if (fd >= 0)
        epoll_ctl(epoll_fd, EPOLL_CTL_DEL, fd, NULL);
}

void poller_wait(void)
{
    poll(&(struct pollfd){.fd = epoll_fd, .events = POLLIN}, 1, -1);
}

// One at a time, since a handler may close another's descriptor.
void poller_handle(void)
{
    static uint64_t pass;
    pass++;
    struct epoll_event event;
    for (int i = 0; i < READY_AT_ONCE && epoll_wait(epoll_fd, &event, 1, 0) == 1; i++) {
        struct watch watch = watches.items[event.data.fd];
        watches.items[event.data.fd].handled_in = pass;
        if (!watch.is_stream || watch.handled_in != pass)
            watch.handler(event.data.fd, watch.data);
    }
}
