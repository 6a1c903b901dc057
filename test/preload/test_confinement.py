"""Under a service's seccomp filter, gVisor, hidepid and tight limits: no harm, no false blame."""
import json
import re
import shutil
from pathlib import Path

import pytest

from harness import (BUILD, COLLECTOR, PROGRAMS, REPORT, ROOT, RUN, compile_program, launcher,
                     record, report, run, total, wait_for)
from live import as_user, public_folder
from shooting import query

NEWEST_IN_THE_SET = 450
# What units often take out of @system-service again, as ~@privileged and ~@resources.
OFTEN_DENIED = """capset chown fchown fchownat lchown setfsuid setgroups setresuid setreuid setuid
    ioprio_set mbind migrate_pages move_pages sched_setaffinity sched_setattr sched_setparam
    sched_setscheduler set_mempolicy setpriority setrlimit"""


def text():
    return " ".join(run(REPORT).stdout.split())


def test_the_library_names_only_calls_that_a_service_may_make():
    denied = {*re.findall(r"SYS_(\w+)", (PROGRAMS / "as_service.c").read_text()),
              *OFTEN_DENIED.split()}
    macros = run("gcc", "-dM", "-E", "-include", "sys/syscall.h", "-xc", "/dev/null").stdout
    allowed = {name for name, number in re.findall(r"#define __NR_(\w+) (\d+)", macros)
               if int(number) <= NEWEST_IN_THE_SET} - denied
    sources = {ROOT / word for rules in (BUILD / "obj/preload").rglob("*.d")
               for word in rules.read_text().split() if word.endswith((".c", ".h", ".S"))}
    named = {name for source in sources if source.exists()
             for name in re.findall(r"\bSYS_([a-z]\w+)", source.read_text())}
    assert "futex" in named and named - allowed == set()


@pytest.mark.parametrize("size, options", [(65536, []), (48, ["--interval=100ms"])])
def test_a_service_filter_spares_the_program_and_the_collector(size, options, way):
    done = run(compile_program("as_service.c"), *launcher(way, options),
               compile_program("service.c"), size)
    process, = report()["processes"]
    assert done.stdout == "served\n" and process["complete"]
    assert total(process, "lose_block", "definite") == (1, size)
    assert "SystemCallFilter=@debug" in text()


def test_the_collector_makes_no_call_that_units_often_deny():
    calls = ",".join(f"?{name}" for name in OFTEN_DENIED.split())
    run("strace", "-fqq", "-o", "calls", "-e", f"trace={calls},exit_group", "-e", "signal=none",
        *launcher("preload"), compile_program("leak_once.c"))
    assert set(re.findall(r"(\w+)\(", Path("calls").read_text())) == {"exit_group"}


def test_a_lone_thread_is_scanned_exactly_under_a_service_filter(way):
    run(compile_program("as_service.c"), *launcher(way), compile_program("leak_once.c"))
    assert query("SELECT scanned, caveat FROM shot_list") == [(1, None)]


def test_under_gvisor(tmp_path):
    program = compile_program("../cases/fork_without_wipeonfork.c")
    script = f"{RUN} -q {program} again >&2 && {REPORT} --format=json"
    done = run("runsc", f"--root={tmp_path}/state", "--network=none", "--ignore-cgroups", "do",
               "sh", "-c", script)
    found = json.loads(done.stdout)
    assert found["complete"] and "done" in done.stderr
    assert total(found, "leak_in_child", "definite") == (3, 144)
    assert total(found, "leak_in_parent", "definite") == (1, 80)


@pytest.mark.parametrize("hidepid, cause", [(0, "is not dumpable"), (2, "hidepid")])
def test_a_program_that_stops_being_dumpable(hidepid, cause):
    with public_folder() as folder:
        program = compile_program("undumpable.c")
        run("unshare", "-mpf", "sh", "-c", f'mount -t proc -o hidepid={hidepid} proc /proc && "$@"',
            "sh", *as_user(), folder / "bin/memleak-run", program)
        process, = report()["processes"]
        assert process["complete"]
        assert total(process, "lose", "definite") == (1, 48)
        assert total(process, "hold", "reachable") == (1, 64)
        assert cause in text() and "as root" in text()


@pytest.mark.parametrize("scope, cause", [(2, "ptrace_scope is 2"), (3, "ptrace_scope is 3")])
def test_yama_is_named(scope, cause):
    """A kernel cannot be put back from 3, so a file and a refusing call stand in for it."""
    with public_folder() as folder:
        pretend = (f"mount -t tmpfs none /proc/sys/kernel && mkdir /proc/sys/kernel/yama && "
                   f'echo {scope} > /proc/sys/kernel/yama/ptrace_scope && "$@"')
        run("unshare", "-m", "sh", "-c", pretend, "sh", *as_user(), compile_program("confine.c"),
            "ptrace_of_others", "--", folder / "bin/memleak-run", compile_program("service.c"), 48)
        assert cause in text()


def test_a_collector_that_lacks_a_library_says_which(way):
    for part in "bin", "lib":
        shutil.copytree(BUILD / part, part)
    Path("bin", COLLECTOR.name).write_bytes(
        COLLECTOR.read_bytes().replace(b"libsqlite3.so.0", b"libsqlite9.so.0"))
    command = [word.replace(str(BUILD), str(Path.cwd())) for word in launcher(way)]
    errors = run(*command, "/bin/true", status=125 if way == "run" else 0).stderr
    assert "libsqlite9.so.0: cannot open shared object file" in errors and "install" in errors


def test_a_fork_with_no_descriptors_allowed(way):
    script = "import os, resource; resource.setrlimit(resource.RLIMIT_NOFILE, (0, {}));" \
             "os.fork() and os.wait()"
    record("/usr/bin/python3", "-S", "-c", script.format(100), way=way)
    assert [process["complete"] for process in report()["processes"]] == [True, True]
    record("/usr/bin/python3", "-S", "-c", script.format(0), way=way)
    assert "limit on open files" in report()["processes"][0]["reason"]


def test_the_collector_leaves_no_socket_behind():
    address = record("sh", "-c", "echo $MEMLEAK_SESSION; echo /dev/shm/.memleak:*").stdout
    socket = Path(f"/dev/shm/.memleak:{address[:32]}")
    assert str(socket) in address and not socket.exists()


def test_what_a_killed_collector_left_is_swept_up_and_a_live_ones_is_not():
    script = """
        "$0" -q -o first.db sh -c 'touch -d yesterday /dev/shm/.memleak:*; mkdir /dev/shm/.memleak:0
            touch /dev/shm/.memleak:0/socket; touch -d yesterday /dev/shm/.memleak:0
            "$0" -q -o second.db true; ls -A /dev/shm; echo $MEMLEAK_SESSION' "$0" """
    done = run("unshare", "-m", "sh", "-c", f"mount -t tmpfs none /dev/shm; {script}", RUN)
    left, session = done.stdout.split()
    assert left == f".memleak:{session[:32]}"


@pytest.mark.parametrize("limit", [4, 6, 12, 31])
def test_too_low_a_limit_on_open_files_is_named(limit):
    errors = run("prlimit", f"--nofile={limit}", *launcher(), "true", status=125).stderr
    assert "open files" in errors and "ulimit" in errors


def test_the_lowest_limit_on_open_files_is_enough():
    run("prlimit", "--nofile=32", *launcher(), compile_program("service.c"), 48)
    found = report()
    assert found["complete"] and total(found, "lose_block", "definite") == (1, 48)


def test_sigkill_during_a_shot_is_not_called_an_overwrite():
    program = compile_program("killed_in_realloc.c")
    for delay in range(100, 200, 10):
        record("sh", "-c", f"{program} {delay}; true", options=["--interval=10ms"])
        assert [process["reason"] for process in report()["processes"]
                if not process["complete"]] == []


@pytest.mark.parametrize("call", ["posix_spawn", "pidfd_spawn"])
def test_the_gate_sees_a_child_that_is_still_loading(call):
    program = compile_program("spawn_and_leave.c")
    if run(program, call, status=None).returncode == 77:
        record(program, call, status=77)  # the call must not seem to exist
        return
    done = record(program, call, options=["--error-exitcode=9"], status=9)
    assert "still starting" in done.stderr or "leaked" in done.stderr
    wait_for(lambda: total(report(), "lose_block", "definite") == (1, 48), "the child's leak")
    assert "starting" not in run(REPORT, "--error-exitcode=9", status=9).stderr
