#include "common/control.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

static int exchange(int fd, const struct control_request *request, struct control_reply *reply,
                    int timeout_ms)
{
    size_t size = offsetof(struct control_request, text) + request->text_size;
    if (TEMP_FAILURE_RETRY(send(fd, request, size, MSG_NOSIGNAL)) < 0)
        return errno == EPIPE ? -ECONNRESET : -errno;

    struct pollfd readable = {.fd = fd, .events = POLLIN};
    long ready = TEMP_FAILURE_RETRY(poll(&readable, 1, timeout_ms));
    if (ready <= 0)
        return ready ? -errno : -ETIMEDOUT;

    ssize_t received = TEMP_FAILURE_RETRY(recv(fd, reply, sizeof *reply, 0));
    if (received <= 0)
        return received ? -errno : -ECONNRESET;
    if (received != sizeof *reply)
        return -EPROTO;
    reply->message[sizeof reply->message - 1] = '\0';
    return 0;
}

int control_call(const char address[SESSION_FIELD_SIZE], const struct control_request *request,
                 struct control_reply *reply, int timeout_ms)
{
    if (request->text_size > CONTROL_TEXT_SIZE)
        return -EMSGSIZE;
    int fd = session_connect(address);
    if (fd < 0)
        return fd;
    int result = exchange(fd, request, reply, timeout_ms);
    close(fd);
    return result;
}
