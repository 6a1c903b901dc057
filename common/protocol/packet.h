// One message on a packet socket, with descriptors. No malloc, and errno is kept.
#ifndef COMMON_PROTOCOL_PACKET_H
#define COMMON_PROTOCOL_PACKET_H

#include <stddef.h>
#include <sys/uio.h>

enum {
    PACKET_MAX_FDS = 3
};

// Both return the number of bytes, or a negated error number.
long packet_send(int socket, struct iovec *parts, size_t part_count, const int *fds,
                 size_t fd_count);

// The descriptors are close-on-exec. Those that did not come are -1.
long packet_receive(int socket, void *buffer, size_t size, int fds[PACKET_MAX_FDS]);

void packet_close_fds(int fds[PACKET_MAX_FDS]);

#endif
