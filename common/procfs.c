#include "common/procfs.h"

#include "common/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

// Fields of /proc/PID/stat, numbered as in proc(5).
enum {
    STAT_STATE = 3,
    STAT_PARENT = 4,
    STAT_WAITING = 35,
    STAT_EXIT_CODE = 52
};

// The first version of the kernel's struct pidfd_info, which older headers lack.
struct process_info {
    uint64_t mask, cgroup;
    uint32_t ids[11];
    int32_t exit_code;
};

#define PROCESS_GET_INFO _IOWR(0xff, 11, struct process_info)
enum {
    PROCESS_INFO_EXIT = 1 << 3
};

bool procfs_is_ours(void)
{
    char pid[16] = "";
    return readlink("/proc/self", pid, sizeof pid - 1) > 0 && strtol(pid, NULL, 10) == getpid();
}

int procfs_open(pid_t pid, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return procfs_is_ours() ? open(path, O_RDONLY | O_CLOEXEC) : -1;
}

bool procfs_read(pid_t pid, const char *name, char *text, size_t size)
{
    int fd = procfs_open(pid, name);
    if (fd < 0)
        return false;
    ssize_t length = read(fd, text, size - 1);
    close(fd);
    text[length < 0 ? 0 : length] = '\0';
    return length > 0;
}

bool procfs_descriptor(pid_t pid, int fd, struct stat *file)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", pid, fd);
    return stat(path, file) == 0;
}

char *procfs_executable(pid_t pid)
{
    char link[64], target[PATH_MAX];
    snprintf(link, sizeof link, "/proc/%d/exe", pid);
    ssize_t length = procfs_is_ours() ? readlink(link, target, sizeof target - 1) : 0;
    target[length < 0 ? 0 : length] = '\0';
    return xstrdup(target);
}

uint64_t procfs_status(pid_t pid, const char *label)
{
    char text[8192], start[64];
    snprintf(start, sizeof start, "\n%s:", label);
    char *at = procfs_read(pid, "status", text, sizeof text) ? strstr(text, start) : NULL;
    if (!at)
        return 0;
    *strchrnul(at + 1, '\n') = '\0';
    const char *last = strrchr(at, '\t');
    return last ? strtoull(last, NULL, 10) : 0;
}

struct procfs_stat procfs_stat(pid_t pid)
{
    struct procfs_stat result = {0};
    char text[2048];
    // The name may hold spaces and brackets.
    char *rest = procfs_read(pid, "stat", text, sizeof text) ? strrchr(text, ')') : NULL;
    if (!rest || !rest[1])
        return result;
    const char *name = strchrnul(text, '(') + 1;
    snprintf(result.name, sizeof result.name, "%.*s", (int)(rest - name), name);
    rest += 2;
    for (int field = STAT_STATE; rest; field++) {
        const char *word = strsep(&rest, " ");
        if (field == STAT_STATE)
            result.state = *word;
        else if (field == STAT_PARENT)
            result.parent = (pid_t)strtol(word, NULL, 10);
        else if (field == STAT_WAITING) // zero, as is the exit code, if we may not see them
            result.has_wait_status = result.state == 'Z' && *word != '0';
        else if (field == STAT_EXIT_CODE)
            result.wait_status = (int)strtol(word, NULL, 10);
    }
    result.has_wait_status |= result.state == 'Z' && result.wait_status;
    return result;
}

pid_t procfs_find(pid_t process, bool (*test)(pid_t task, void *context), void *context)
{
    int fd = process ? procfs_open(process, "task") : open("/proc", O_RDONLY | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder) {
        if (fd >= 0)
            close(fd);
        return -1;
    }
    pid_t found = 0;
    for (const struct dirent *entry; !found && (entry = readdir(folder));) {
        pid_t task = (pid_t)strtol(entry->d_name, NULL, 10);
        if (task > 0 && test(task, context))
            found = task;
    }
    closedir(folder);
    return found;
}

size_t procfs_thread_count(pid_t process)
{
    return procfs_status(process, "Threads");
}

static bool is_stopped(pid_t task, void *unused)
{
    (void)unused;
    char state = procfs_stat(task).state;
    return state == 'T' || state == 't';
}

// The first thread alone would not tell, as it may have exited.
bool procfs_is_stopped(pid_t process)
{
    return procfs_find(process, is_stopped, NULL) > 0;
}

int process_fd_open(pid_t pid)
{
    return (int)syscall(SYS_pidfd_open, pid, 0);
}

bool process_has_ended(pid_t pid, int fd)
{
    if (fd >= 0)
        return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, 0) > 0;
    char state = procfs_stat(pid).state;
    return !state || (state == 'Z' && procfs_thread_count(pid) <= 1);
}

bool process_is_dead(pid_t pid)
{
    return (kill(pid, 0) && errno == ESRCH) ||
           (procfs_stat(pid).state == 'Z' && procfs_thread_count(pid) == 1);
}

static int reaped_status(int fd)
{
    struct process_info info = {.mask = PROCESS_INFO_EXIT};
    return ioctl(fd, PROCESS_GET_INFO, &info) == 0 && info.mask & PROCESS_INFO_EXIT ? info.exit_code
                                                                                    : -1;
}

int process_wait_status(pid_t pid, int fd)
{
    struct procfs_stat stat = procfs_stat(pid);
    int reaped = reaped_status(fd);
    return reaped < 0 && stat.has_wait_status ? stat.wait_status : reaped;
}
