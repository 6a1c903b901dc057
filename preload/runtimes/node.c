// V8 names its code in a perf map when asked. The flags go straight to V8, before Node passes on
// the user's own, so that those win and process.execArgv, which children inherit, is untouched.
#include "preload/notes.h"
#include "preload/os.h"
#include "preload/runtimes/runtime.h"
#include "preload/stacks.h"
#include "preload/symbols.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef void set_flags_function(const char *flags, size_t length);

// Whether an option of the user's starts with `name`, in either spelling and negated or not.
static bool starts_option(const char *word, const char *name)
{
    if (*word != '-')
        return false;
    word += strspn(word, "-");
    if (strncmp(word, "no", 2) == 0)
        word += 2 + (word[2] == '-' || word[2] == '_');
    for (; *name; word++, name++)
        if (*word != *name && !(*word == '_' && *name == '-'))
            return false;
    return true;
}

static bool user_gave(const char *name)
{
    for (char **word = runtime_arguments; *word; word++)
        if (starts_option(*word, name))
            return true;
    for (const char *at = runtime_getenv("NODE_OPTIONS"); at && *at; at += strcspn(at, " ")) {
        at += strspn(at, " \"");
        if (starts_option(at, name))
            return true;
    }
    return false;
}

static void set_flags(set_flags_function *set, const char *setting)
{
    const char *flags = strchr(setting, '-');
    stacks_begin_ours();
    set(flags, strlen(flags));
    stacks_end_ours();
    note_setting(setting);
}

// V8 aborts if it cannot create its map, and logs to stdout if it cannot create a temporary file.
static bool can_write_perf_map(void)
{
    char digits[16] = {0}, *pid = digits + sizeof digits - 1;
    for (pid_t rest = os_pid(); rest; rest /= 10)
        *--pid = (char)('0' + rest % 10);
    char path[sizeof "/tmp/perf-.map" + sizeof digits];
    memcpy(stpcpy(stpcpy(path, "/tmp/perf-"), pid), ".map", sizeof ".map");
    struct stat old;
    if (lstat(path, &old) == 0 && !(S_ISREG(old.st_mode) && old.st_uid == geteuid()))
        return false;
    long probe = raw_syscall(SYS_openat, AT_FDCWD, "/tmp", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (probe >= 0)
        os_close(probe);
    return probe >= 0 || (probe == -EOPNOTSUPP && access("/tmp", W_OK) == 0);
}

// V8 complains of flags that it does not know.
static long v8_major_version(void)
{
    const char *(*version)(void) = (const char *(*)(void))symbol_first("_ZN2v82V810GetVersionEv");
    return version ? strtol(version(), NULL, 10) : 0;
}

// A perf map names whole pieces of code, so a function needs code of its own to be seen.
static void give_functions_frames(set_flags_function *set)
{
    if (!user_gave("interpreted-frames-native-stack"))
        set_flags(set, "Node: --interpreted-frames-native-stack");
    if (!user_gave("turbo-inlining"))
        set_flags(set, "Node: --no-turbo-inlining");
    if (v8_major_version() < 11)
        return;
    if (!user_gave("maglev-inlining"))
        set_flags(set, "Node: --no-maglev-inlining");
    // Short calls go to a copy of the built-in functions that the map leaves out.
    if (!user_gave("short-builtin-calls"))
        set_flags(set, "Node: --no-short-builtin-calls");
}

// A perf map makes V8 open isolate-*.log too. One special name, which changed before V8 9, stands
// for a temporary file; /dev/null would send the log to stdout.
static void discard_log(set_flags_function *set)
{
    if (v8_major_version() < 9)
        set_flags(set, "Node: --no-logfile-per-isolate --logfile=&");
    else
        set_flags(set, "Node: --no-logfile-per-isolate --logfile=+");
}

void node_before_main(void)
{
    if (!runtime_may_change.jit || !symbol_first("_ZN4node5StartEiPPc"))
        return;
    set_flags_function *set =
        (set_flags_function *)symbol_first("_ZN2v82V818SetFlagsFromStringEPKcm");
    // Without a JIT there is nothing to name, and V8 would abort on one of our flags.
    if (!set || user_gave("jitless") || user_gave("lite-mode"))
        return;
    if (!can_write_perf_map()) {
        note_warning("JavaScript functions have no names, since /tmp/perf-PID.map is not writable");
        return;
    }
    give_functions_frames(set);
    if (user_gave("perf-basic-prof"))
        return;
    set_flags(set, "Node: --perf-basic-prof");
    note_temporary_perf_map();
    if (!user_gave("prof") && !user_gave("log") && !user_gave("perf-prof"))
        discard_log(set);
}
