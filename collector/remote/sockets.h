// The options of another process's sockets, through a borrowed descriptor. This needs Linux 5.6.
#ifndef COLLECTOR_REMOTE_SOCKETS_H
#define COLLECTOR_REMOTE_SOCKETS_H

#include <stdbool.h>
#include <sys/types.h>

// A descriptor of our own for it, or -1.
int socket_copy(pid_t pid, int fd);

// SO_RCVTIMEO or SO_SNDTIMEO in seconds; negative if there is none, or it is not known.
double socket_timeout(pid_t pid, int fd, int option);

// Whether an option such as SO_TYPE is known to have that value.
bool socket_has(pid_t pid, int fd, int option, int wanted);

#endif
