#include "collector/remote/sockets.h"

#include "collector/remote/rights.h"
#include "common/procfs.h"

#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

int socket_copy(pid_t pid, int fd)
{
    int process = rights_allow(RIGHT_PIDFD_GETFD) ? process_fd_open(pid) : -1;
    if (process < 0)
        return -1;
    int copy = (int)syscall(SYS_pidfd_getfd, process, fd, 0);
    close(process);
    return copy;
}

static bool read_option(pid_t pid, int fd, int option, void *value, socklen_t size)
{
    int copy = socket_copy(pid, fd);
    if (copy < 0)
        return false;
    bool known = getsockopt(copy, SOL_SOCKET, option, value, &size) == 0;
    close(copy);
    return known;
}

double socket_timeout(pid_t pid, int fd, int option)
{
    struct timeval time;
    return read_option(pid, fd, option, &time, sizeof time) && timerisset(&time)
               ? (double)time.tv_sec + (double)time.tv_usec / 1e6
               : -1;
}

bool socket_has(pid_t pid, int fd, int option, int wanted)
{
    int value;
    return read_option(pid, fd, option, &value, sizeof value) && value == wanted;
}
