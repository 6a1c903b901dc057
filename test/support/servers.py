"""PostgreSQL, Redis and nginx on 127.0.0.1, natively or recorded, for the benchmarks of long runs.

Each runs in a folder of its own, and as `nobody` if we are root, which PostgreSQL insists on.
"""
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterator, Optional

NOBODY = 65534
AS_USER: dict[str, Any] = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}
QUIET: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
START_SECONDS = 120
MIB = 1 << 20


@dataclass
class Server:
    folder: Path
    port: int
    process: subprocess.Popen

    def collector(self) -> Optional[int]:
        return collector_of(self.folder / "leaks.db")


def collector_of(database: Path) -> Optional[int]:
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "comm").read_text() == "memleak-collect\n" and any(
                    link.resolve() == database for link in (process / "fd").iterdir()):
                return int(process.name)
    return None


def memory_of(pid: int, field: str = "VmRSS") -> int:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) << 10 for line in lines if line.startswith(field))


def size_of(database: Path) -> int:
    """With its log."""
    size = 0
    for suffix in "", "-wal":
        with suppress(FileNotFoundError):
            size += Path(f"{database}{suffix}").stat().st_size
    return size


@contextmanager
def workplace(bin_folder: Path) -> Iterator[Path]:
    """A folder that any user can use, with a copy of the build's bin/ and lib/."""
    with tempfile.TemporaryDirectory() as name:
        for part in "bin", "lib":
            shutil.copytree(bin_folder.parent / part, Path(name, part))
        os.chmod(name, 0o755)
        yield Path(name).resolve()


def postgresql_program(name: str) -> str:
    return str(max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"),
                   key=lambda path: float(path.parts[-3])))


def durable_postgresql(folder: Path, port: int) -> list[str]:
    """With the settings that it comes with."""
    subprocess.run([postgresql_program("initdb"), "--no-sync", "-A", "trust", "-U", "bench", "-E",
                    "SQL_ASCII", "--no-locale", "data"], cwd=folder, check=True, **QUIET, **AS_USER)
    return [postgresql_program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(port),
            "-k", ""]


def postgresql(folder: Path, port: int) -> list[str]:
    return [*durable_postgresql(folder, port), "-c", "fsync=off"]


def pgbench(server: Server, *arguments: str) -> list[str]:
    return [postgresql_program("pgbench"), "-h", "127.0.0.1", "-p", str(server.port), "-U", "bench",
            *arguments, "postgres"]


def fill_postgresql(server: Server) -> None:
    """It listens before it takes connections."""
    deadline = time.monotonic() + START_SECONDS
    while subprocess.run(pgbench(server, "-i"), stderr=subprocess.DEVNULL, **QUIET).returncode:
        if time.monotonic() > deadline:
            raise TimeoutError("PostgreSQL takes no connection")
        time.sleep(0.2)


def redis(folder: Path, port: int) -> list[str]:
    return ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir",
            str(folder), "--enable-debug-command", "local"]


def nginx(folder: Path, port: int) -> list[str]:
    paths = "".join(f"{kind}_temp_path {kind};"
                    for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        "daemon off; worker_processes 2; pid nginx.pid; events {} http { access_log off;"
        f"{paths} server {{ listen 127.0.0.1:{port}; return 200 ok; }} }}")
    return [shutil.which("nginx") or "/usr/sbin/nginx", "-p", str(folder), "-e", "stderr", "-c",
            "nginx.conf"]


def await_port(server: Server) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", server.port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError(f"no server started:\n{(server.folder / 'log').read_text()}")


@contextmanager
def serving(place: Path, kind: Callable[[Path, int], list[str]],
            options: Optional[list[str]]) -> Iterator[Server]:
    """`place` is a workplace. With no options for memleak-run, the server is not recorded."""
    folder = Path(tempfile.mkdtemp(dir=place))
    if AS_USER:
        os.chown(folder, NOBODY, NOBODY)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    launcher = [] if options is None else [f"{place}/bin/memleak-run", "-q", *options, "--"]
    with open(folder / "log", "w") as log, subprocess.Popen(
            launcher + kind(folder, port), cwd=folder, stdin=subprocess.DEVNULL, stdout=log,
            stderr=log, start_new_session=True, **AS_USER) as process:
        try:
            server = Server(folder, port, process)
            await_port(server)
            yield server
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(START_SECONDS)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
