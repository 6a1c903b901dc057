// Taking a process into the recording when it announces itself.
#ifndef COLLECTOR_SERVER_ADMISSION_H
#define COLLECTOR_SERVER_ADMISSION_H

#include "common/protocol/channel.h"

#include <sys/socket.h>

// `size` bytes of the hello came. One without the run's token gets no answer.
void admission_hello(int socket, struct ucred peer, const struct hello *hello, size_t size);

#endif
