"""Heap shots for tests: a program that runs until its input ends, and what its shots hold."""
import select
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from typing import Any, Iterator

from harness import HANG_SECONDS, REPORT, SNAPSHOT, launcher, run, started


class Running:
    """A recorded program that has printed "ready". `pid` is its own, or memleak-run's."""

    def __init__(self, child: subprocess.Popen):
        assert child.stdin and child.stdout
        self.child, self.pid, self.input, self.output = child, child.pid, child.stdin, child.stdout
        assert self.line() == "ready"

    def has_spoken(self, seconds: float = 0) -> bool:
        return bool(select.select([self.output], [], [], seconds)[0])

    def line(self) -> str:
        assert self.has_spoken(HANG_SECONDS / 4), "the program is silent"
        return self.output.readline().decode().strip()

    def finish(self) -> None:
        self.input.close()
        assert self.child.wait(HANG_SECONDS / 4) == 0


@contextmanager
def running(*command: Any, way: str = "run", options: Any = (), **popen: Any) -> Iterator[Running]:
    with started(*launcher(way, options), *command, text=False, bufsize=0, stdin=subprocess.PIPE,
                 stdout=subprocess.PIPE, **popen) as child:
        yield Running(child)


def shoot(pid: int) -> int:
    return int(run(SNAPSHOT, pid).stdout)


def text(*arguments: Any) -> str:
    return run(REPORT, *arguments).stdout


def query(sql: str) -> list[tuple]:
    with closing(sqlite3.connect("file:leaks.db?mode=ro", uri=True, timeout=30)) as database:
        return database.execute(sql).fetchall()


def last_shot() -> int:
    return query("SELECT coalesce(max(number), 0) FROM shot_list WHERE process_id = 1")[0][0]
