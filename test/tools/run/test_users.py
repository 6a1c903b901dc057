"""Ordinary users, other users, and programs that the library cannot get into."""
import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from harness import LOST, PROGRAMS, REPORT, compile_program, record, report, run, total
from live import NOBODY, as_user, collector_of, obeying, public_folder

OTHER = NOBODY - 1

# Connects to the test's own collector, sends one message, and prints whether the reply is ok.
CLIENT = """
import socket, sys
client = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
client.connect("\\0memleak:" + sys.argv[1])
try:
    client.send(bytes.fromhex(sys.argv[2]))
    reply = client.recv(65536)
except ConnectionError:
    reply = b""
print("granted" if any(reply[:4]) else "refused")
"""


@pytest.fixture
def public():
    if os.geteuid() != 0:
        pytest.skip("needs to become other users")
    with public_folder() as folder:
        yield folder


def assert_not_recorded(result, cause):
    assert cause in result.stderr
    process, = report()["processes"]
    assert not process["complete"] and cause in process["reason"]
    run(REPORT, "--error-exitcode=9", status=9)


def test_ordinary_user(public, way):
    prefix = ["bin/memleak-run"] if way == "run" else ["env", f"LD_PRELOAD={public}/lib/libmi.so"]
    with obeying(*as_user(), *prefix) as program:
        program.do("leak")
        assert run(*as_user(), "bin/memleak-snapshot", program.launcher.pid).stdout == "1\n"
        program.finish()
    assert "100 bytes in 1 block" in run(*as_user(), "bin/memleak-report").stdout
    assert total(report(), "leak_on_request", LOST) == (1, 100)


@pytest.mark.parametrize("flag", ["-static", "-static-pie"])
def test_static_program(flag):
    result = record(compile_program("leak_once.c", flag), 3, status=3)
    assert_not_recorded(result, "statically linked")


@pytest.mark.parametrize("sanitizer", ["address", "thread"])
def test_program_built_with_a_sanitizer(sanitizer, way):
    program = compile_program("leak_once.c", f"-fsanitize={sanitizer}")
    result = record(program, 3, way=way, status=3, env={"ASAN_OPTIONS": "detect_leaks=0"})
    assert_not_recorded(result, "built with a sanitizer")


def test_32_bit_program():
    run("as", "--32", PROGRAMS / "exit_i386.s", "-o", "exit.o")
    run("ld", "-melf_i386", "-pie", "-dynamic-linker", "/lib/ld-linux.so.2", "exit.o", "-o", "exit")
    result = record("./exit", status=run("./exit", status=None).returncode)
    assert "ld.so" not in result.stderr
    assert_not_recorded(result, "32-bit")


def test_setuid_program(public):
    shutil.copy("/usr/bin/id", "id")
    os.chown("id", OTHER, OTHER)
    os.chmod("id", 0o4755)
    result = run(*as_user(), "bin/memleak-run", "./id", "-u")
    assert int(result.stdout) == OTHER
    assert_not_recorded(result, "setuid")


def test_program_started_through_the_loader():
    loader = run("readelf", "-p", ".interp", "/bin/true").stdout.split()[-1]
    assert record(loader, compile_program("leak_once.c"), options=["-q"]).stderr == ""
    assert total(report(), "leak_once", LOST) == (1, 100)


def test_another_user_is_kept_out(public):
    with obeying(*as_user(), "bin/memleak-run") as program:
        collector = collector_of()
        for path in *Path().glob("leaks.db*"), f"/proc/{collector}/mem":
            assert "Permission denied" in run(*as_user(OTHER), "cat", path, status=1).stderr
        run(*as_user(OTHER), "bin/memleak-snapshot", program.pid, status=1)

        # The address is no secret, as /proc/net/unix lists it.
        maps = Path(f"/proc/{program.pid}/maps").read_text()
        address = maps.partition("/memfd:memleak:")[2][:32]
        shot = b"".join(word.to_bytes(4, "little") for word in (0x4d4c0102, program.pid, 0, 0))
        for user, answer in (OTHER, "refused\n"), (NOBODY, "granted\n"):
            client = run(*as_user(user), "/usr/bin/python3", "-c", CLIENT, address, shot.hex())
            assert client.stdout == answer

        wrong_token = {"MEMLEAK_SESSION": address + "0" * 64}
        run(*as_user(OTHER), "env", f"LD_PRELOAD={public}/lib/libmi.so",
            compile_program("leak_once.c"), env=wrong_token)
        program.finish()
    process, = report()["processes"]
    assert process["pid"] == program.pid and len(process["snapshots"]) == 2


def test_collector_has_only_unix_sockets(public):
    with obeying("bin/memleak-run") as program:
        protocols = set()
        for link in Path(f"/proc/{collector_of()}/fd").iterdir():
            with suppress(OSError):  # it is no socket, or has just been closed
                protocols.add(os.getxattr(link, "system.sockprotoname"))
        program.finish()
    assert protocols and all(name.startswith(b"UNIX") for name in protocols)
