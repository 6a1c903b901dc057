// The process that becomes the program. It is made first and then held, so that the collector can
// be told its pid before it runs.
#ifndef TOOLS_RUN_CHILD_H
#define TOOLS_RUN_CHILD_H

#include "common/session.h"

#include <signal.h>

// What memleak-run was started with and has to change, but the program must get as it was.
struct inheritance {
    char **environment;
    sigset_t mask;
    struct sigaction on_child;
};

// Saves that, gives SIGCHLD its default action, drops LD_PRELOAD so that memleak's own commands
// run bare, and plugs closed standard streams until the next exec.
void inheritance_save(struct inheritance *inheritance);

// Runs the program in place of this process. Returns only on failure, with errno set.
void inheritance_exec(const struct inheritance *inheritance, const char *path, char **arguments);

struct child {
    pid_t pid;
    int channel;
};

// Blocks every signal and forks. `library` is to be preloaded, unless NULL. If this process ends
// before child_release, so does the child.
struct child child_prepare(const struct inheritance *inheritance, const char *path,
                           char **arguments, const char *library);

// Lets the program start, and lets go of the descriptors that it inherited, apart from stderr:
// whoever is at their other end must see it when the program closes them.
void child_release(const struct child *child, const struct session *session);

// Once the child has ended: why its exec failed, or 0.
int child_exec_error(const struct child *child);

#endif
