#include "tools/procfs.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *value_of(const char *line, const char *key)
{
    return strncmp(line, key, strlen(key)) ? NULL : line + strlen(key);
}

bool procfs_read_status(pid_t task, struct procfs_status *status)
{
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", task);
    FILE *file = fopen(line, "re");
    if (!file)
        return false;
    *status = (struct procfs_status){0};
    for (const char *value; fgets(line, sizeof line, file);) {
        if ((value = value_of(line, "Name:\t")))
            snprintf(status->name, sizeof status->name, "%.*s", (int)strcspn(value, "\n"), value);
        else if ((value = value_of(line, "State:\t")))
            status->state = *value;
        else if ((value = value_of(line, "Tgid:")))
            status->process = (pid_t)strtol(value, NULL, 10);
        else if ((value = value_of(line, "PPid:")))
            status->parent = (pid_t)strtol(value, NULL, 10);
    }
    fclose(file);
    return status->state != 0;
}

pid_t procfs_find(pid_t process, bool (*test)(pid_t task, void *context), void *context)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    DIR *folder = opendir(process ? path : "/proc");
    if (!folder)
        return 0;
    pid_t found = 0;
    for (struct dirent *entry; !found && (entry = readdir(folder));) {
        pid_t task = (pid_t)strtol(entry->d_name, NULL, 10);
        if (task && test(task, context))
            found = task;
    }
    closedir(folder);
    return found;
}

static bool is_stopped(pid_t task, void *context)
{
    (void)context;
    struct procfs_status status;
    return procfs_read_status(task, &status) && (status.state == 'T' || status.state == 't');
}

// The main thread alone would not tell, as it may have exited.
bool procfs_is_stopped(pid_t process)
{
    return procfs_find(process, is_stopped, NULL) != 0;
}
