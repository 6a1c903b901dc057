#include "common/protocol/packet.h"

#include "common/raw_syscall.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

union rights {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(PACKET_MAX_FDS * sizeof(int))];
};

static long transfer(long call, int socket, struct msghdr *message, int flags)
{
    long result;
    do
        result = raw_syscall(call, socket, message, flags);
    while (result == -EINTR);
    return result;
}

long packet_send(int socket, struct iovec *parts, size_t part_count, const int *fds,
                 size_t fd_count)
{
    union rights rights = {.bytes = {0}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = part_count};
    if (fd_count) {
        rights.header.cmsg_len = CMSG_LEN(fd_count * sizeof *fds);
        rights.header.cmsg_level = SOL_SOCKET;
        rights.header.cmsg_type = SCM_RIGHTS;
        memcpy(CMSG_DATA(&rights.header), fds, fd_count * sizeof *fds);
        message.msg_control = &rights;
        message.msg_controllen = CMSG_SPACE(fd_count * sizeof *fds);
    }
    return transfer(SYS_sendmsg, socket, &message, MSG_NOSIGNAL);
}

long packet_receive(int socket, void *buffer, size_t size, int fds[PACKET_MAX_FDS])
{
    union rights rights = {.bytes = {0}};
    struct msghdr message = {.msg_iov = &(struct iovec){buffer, size},
                             .msg_iovlen = 1,
                             .msg_control = &rights,
                             .msg_controllen = CMSG_LEN(PACKET_MAX_FDS * sizeof *fds)};
    memset(fds, -1, PACKET_MAX_FDS * sizeof *fds);
    long result = transfer(SYS_recvmsg, socket, &message, MSG_CMSG_CLOEXEC);
    if (result >= 0 && rights.header.cmsg_level == SOL_SOCKET &&
        rights.header.cmsg_type == SCM_RIGHTS)
        memcpy(fds, CMSG_DATA(&rights.header), rights.header.cmsg_len - CMSG_LEN(0));
    return result;
}

void packet_close_fds(int fds[PACKET_MAX_FDS])
{
    for (int i = 0; i < PACKET_MAX_FDS; i++) {
        if (fds[i] >= 0)
            raw_syscall(SYS_close, fds[i]);
        fds[i] = -1;
    }
}
