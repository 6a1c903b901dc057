// Each way to run a program is followed, with an emptied environment too. A failed exec changes
// nothing, and blocks that are live at an exec are not leaks.
// expect: definite leak_in_new_program 9 90
// expect: definite leak_after_failure 1 20
// expect: live leak_before_exec 0 0
#define _GNU_SOURCE
#include "case.h"
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/wait.h>

static char *const arguments[] = {"./case", "again", NULL}, *const nothing[] = {NULL};

static NOINLINE void leak_in_new_program(void)
{
    keep(malloc(10));
}

static NOINLINE void leak_after_failure(void)
{
    keep(malloc(20));
}

static NOINLINE void leak_before_exec(void)
{
    keep(malloc(30));
}

static void *exec_in_thread(void *unused)
{
    execv("./case", arguments);
    return unused;
}

static void exec_by(int way)
{
    pthread_t thread;
    leak_before_exec();
    if (way == 0)
        execl("./case", "./case", "again", NULL);
    if (way == 1)
        execlp("./case", "./case", "again", NULL);
    if (way == 2)
        execle("./case", "./case", "again", NULL, nothing);
    if (way == 3)
        execvpe("./case", arguments, nothing);
    if (way == 4)
        fexecve(open("./case", O_RDONLY | O_CLOEXEC), arguments, nothing);
    if (way == 5)
        execveat(open(".", O_PATH), "case", arguments, nothing, 0);
    if (way == 6 && pthread_create(&thread, NULL, exec_in_thread, NULL) == 0)
        pthread_join(thread, NULL);
    _exit(1);
}

static void fail_to_exec(void)
{
    CHECK(execv("./missing", arguments) == -1 && errno == ENOENT);
    CHECK(execlp("no-such-program", "x", NULL) == -1 && (errno == ENOENT || errno == EACCES));
    CHECK(execv("/", arguments) == -1 && errno == EACCES);
    int status;
    pid_t child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (child == 0) {
        execv("./missing", arguments);
        _exit(127);
    }
    CHECK(waitpid(child, &status, 0) == child && WEXITSTATUS(status) == 127);
}

int main(int argc, char **argv)
{
    (void)argv;
    if (argc > 1) {
        leak_in_new_program();
        scrub();
        return 0;
    }
    for (int way = 0, status; way < 7; way++) {
        if (fork() == 0)
            exec_by(way);
        CHECK(wait(&status) > 0 && status == 0);
    }
    CHECK(clearenv() == 0 && system("./case again") == 0 && !environ);
    FILE *stream = popen("./case again", "r");
    CHECK(stream && pclose(stream) == 0);
    fail_to_exec();
    leak_after_failure();
    scrub();
    return 0;
}
