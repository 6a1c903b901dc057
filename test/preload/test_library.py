"""libmi.so as a guest in another's process: what it exports, imports, allocates and changes."""
import pytest

from harness import LIBRARY, WAYS, compile_program, functions, groups, record, report, run

WRAPPERS = """
    malloc calloc realloc reallocarray free memalign posix_memalign aligned_alloc valloc pvalloc
    malloc_usable_size mmap mmap64 munmap mremap brk sbrk dlopen dlmopen dlclose getenv syscall
    __libc_malloc __libc_calloc __libc_realloc __libc_memalign __libc_free
    fork vfork _Fork forkpty daemon clone pthread_create thrd_create
    execl execle execlp execv execve execveat execvp execvpe fexecve posix_spawn posix_spawnp
    system popen __libc_start_main exit _exit _Exit quick_exit on_exit __cxa_atexit
    __cxa_at_quick_exit sigaction sigaltstack signal bsd_signal ssignal sysv_signal __sysv_signal
    sigset sigprocmask pthread_sigmask abort __assert_fail
    open open64 __open_2 __open64_2 openat openat64 __openat_2 __openat64_2 creat creat64
    mkstemp mkstemp64 mkostemp mkostemp64 mkstemps mkstemps64 mkostemps mkostemps64 shm_open
    memfd_create posix_openpt openpty dup dup2 dup3 fcntl fcntl64 pipe pipe2 socket socketpair
    accept accept4 recvmsg recvmmsg epoll_create epoll_create1 eventfd signalfd timerfd_create
    inotify_init inotify_init1 fopen fopen64 freopen freopen64 tmpfile tmpfile64 opendir
    close close_range closefrom fclose pclose closedir
"""
OWN = """
    memleak_calls_1 memleak_attach_1 memleak_memory_1 Agent_OnLoad_memleak __asan_default_options
    __lsan_ignore_object __lsan_disable __lsan_enable
"""

# None of these allocates, prints or ends the program, but for dlsym, which loads libunwind.
IMPORTS = """
    __environ environ __errno_location __libc_current_sigrtmin __libc_single_threaded
    __libc_stack_end __stack_chk_fail __stack_chk_guard _dl_find_object _r_debug dl_iterate_phdr
    dlerror dlsym access basename chdir clock_gettime dup2 fcloseall getauxval getcontext geteuid
    getpagesize lstat makecontext realpath setsid sigdelset strerrordesc_np mallopt
    pthread_join pthread_self pthread_setcancelstate __register_atfork gnu_get_libc_version
    strverscmp strchrnul dirfd __cmsg_nxthdr pthread_mutex_trylock pthread_mutex_unlock
    bcmp memchr memcmp memcpy memmove memset stpcpy strcasecmp strcasestr strchr strcmp strcpy
    strcspn strlen strncmp strpbrk strrchr strspn strstr strtol
"""


def symbols(*kinds):
    lines = [line.split() for line in run("nm", "-D", LIBRARY).stdout.splitlines()]
    return {line[-1].partition("@")[0] for line in lines if line[-2] in kinds}


def test_exports_are_the_wrappers_and_our_own():
    assert symbols("T", "D", "R", "B", "W", "V") == {*WRAPPERS.split(), *OWN.split()}


def test_imports_are_on_the_list():
    names = {name.removeprefix("__isoc23_") for name in symbols("U")}
    unfortified = {name[2:-4] if name.endswith("_chk") else name for name in names}
    assert unfortified - set(IMPORTS.split()) == set()


def test_it_needs_only_libc_and_has_no_thread_local_storage():
    headers = run("readelf", "--dynamic", "--segments", LIBRARY).stdout
    needed = [line.split()[-1] for line in headers.splitlines() if "(NEEDED)" in line]
    assert [name for name in needed if "ld-linux" not in name] == ["[libc.so.6]"]
    assert " TLS " not in headers


def report_without_warnings():
    """A libunwind that cannot be used is a warning, after which the cached unwinder stands in."""
    found = report()
    assert [note for process in found["processes"] for note in process["notes"]
            if note["kind"] == "warning"] == []
    return found


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("option", ["--unwinder=cached", "--unwinder=libunwind", "--mmap",
                                    "--transport=pipe"])
def test_nothing_of_ours_is_reported(way, option):
    record("/bin/true", way=way, options=[option])
    assert groups(report_without_warnings()) == []


@pytest.mark.parametrize("way", WAYS)
def test_libunwind_finds_the_same_stacks(way):
    program = compile_program("../cases/callbacks_through_libc.c")
    found = []
    for unwinder in "cached", "libunwind":
        record(program, way=way, options=[f"--unwinder={unwinder}"])
        found.append([(group["kind"], functions(group))
                      for group in groups(report_without_warnings())])
    assert found[0] == found[1] and len(found[0]) >= 3


def test_a_libunwind_that_cannot_be_used_is_named(way):
    compile_program("leak_once.c", "-shared", "-fPIC", output="libunwind.so.8")
    record("/bin/true", way=way, options=["--unwinder=libunwind"], env={"LD_LIBRARY_PATH": "."})
    [process] = report()["processes"]
    assert any("libunwind.so.8 is too old" in note["text"] for note in process["notes"])


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("variables", [[], ["LD_PRELOAD=libm.so.6"]])
def test_a_program_gets_the_environment_that_its_parent_meant(way, variables):
    command = ["env", "-i", *variables, "/bin/bash", "--norc", "-c", "/usr/bin/env; true"]
    assert record(*command, way=way).stdout == run(*command).stdout
    last = report()["processes"][-1]
    assert last["command"] == ["/usr/bin/env"] and last["complete"]


@pytest.mark.parametrize("options", [[], ["--no-children"], ["--unwinder=libunwind"]])
def test_a_child_forked_by_a_signal_handler_finishes_the_interrupted_allocation(options):
    record(compile_program("forking_handler.c"), options=options)
    processes = report_without_warnings()["processes"]
    assert len(processes) == (1 if "--no-children" in options else 61)
    assert processes[0]["complete"]
    assert all(child["complete"] or "a signal handler forked it" in child["reason"] or
               "forked in a way that memleak did not see" in child["reason"] for child in processes)


def test_mremap_gets_its_hint():
    program = compile_program("remap_hint.c")
    assert record(program).stdout == run(program).stdout


def test_a_preloaded_library_whose_name_ends_as_ours_is_not_taken_for_it(tmp_path):
    record("env", f"LD_PRELOAD={tmp_path}/not{LIBRARY.name}", "/bin/true")
    last = report()["processes"][-1]
    assert last["command"] == ["/bin/true"] and last["complete"]
