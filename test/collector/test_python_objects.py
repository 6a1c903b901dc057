"""Python's objects have their classes and holders, and a missed DECREF is told from garbage."""
import subprocess
from collections import Counter
from contextlib import contextmanager

import pytest

from harness import (BUILD, LOST, ROOT, SNAPSHOT, groups, launcher, record, report, run, started,
                     total, wait_for)
from pythons import PYTHONS, SCRIPTS, python_frames

pytestmark = pytest.mark.parametrize("python", PYTHONS)

SERVICE = ROOT / "test/scenarios/service.py"


@contextmanager
def waiting(*command):
    with started(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline() == "ready\n"
        yield child.pid
        child.stdin.close()
        assert child.wait() == 0


def look_at(python, script, mode="exact", flags=()):
    """The report of a script while it waits."""
    with waiting(*(launcher("preload") if mode == "exact" else []), python, *flags,
                 SCRIPTS / script) as pid:
        run(SNAPSHOT if mode == "exact" else BUILD / "bin/memleak-inspect", pid)
        return report("--holders", "--causes")


def innermost(group):
    return next((name for name, _, _ in python_frames(group)), None)


def test_only_missed_decrefs_are_lost(python):
    found = look_at(python, "references.py")
    lost = Counter()
    for group in groups(found, kinds="definite"):
        lost[innermost(group), group["type"]] += group["blocks"]
    assert set(lost) == {("leak_list", "list"), ("leak_dict", "dict"), ("leak_tuple", "tuple"),
                         ("leak_string", "str"), ("leak_watched", "Node"), ("leak_popped", "Node"),
                         ("leak_dequeued", "Node"), ("leak_cycle", "Node")}
    assert all(97 <= count <= 100 for count in lost.values()), lost
    # A stale word in a leaked object may lead to one of the hundred cycles.
    assert total(found, "make_garbage", LOST)[0] < total(found, "make_garbage")[0] / 50
    assert any("garbage collector" in (cause["held_by"] or "")
               for cause in found["processes"][0]["causes"])
    assert total(found, kinds="possible")[0] < total(found)[0] / 100


def test_missed_decrefs_are_found_in_pythons_own_pools(python):
    found = look_at(python, "references.py", "inspected")
    lost = Counter()
    for group in groups(found, kinds="definite"):
        lost[group["type"]] += group["blocks"]
    assert 350 <= lost.pop("Node") <= 400
    assert all(50 <= lost.pop(name) <= 100 for name in ("list", "dict", "tuple", "str"))
    assert not lost
    assert total(found, kinds="possible")[0] < total(found)[0] / 100


def test_holders_are_named_as_the_source_names_them(python):
    [process] = look_at(python, "holders.py")["processes"]
    size_of_empty = 33
    held = {process["groups"][number]["bytes"] - size_of_empty: cause["held_by"]
            for cause in process["causes"] for number in cause["groups"]
            if process["groups"][number]["type"] == "bytes"}
    assert [held[size] for size in range(10_001, 10_013)] == [
        "__main__.store -> Store.pending", "Store.seen", "__main__.slotted -> Slotted.payload",
        "__main__.history -> Größe.値", "__main__.shown -> Größe.late",
        "__main__.failure -> Failure.detail", "wait.<locals>.local", "serve.<locals>.sessions",
        "Store.render", "ContextVar request", "__main__.state", "ContextVar request"]


def test_holders_are_named_in_pythons_own_pools(python):
    [process] = look_at(python, "holders.py", "inspected")["processes"]
    assert {"Store.seen", "__main__.slotted -> Slotted.payload", "serve.<locals>.sessions"} <= {
        cause["held_by"] for cause in process["causes"]}


def test_both_of_the_services_bugs_are_its_first_causes_of_growth(python):
    def shoot_after_more_requests(before):
        def has_grown():
            if run(SNAPSHOT, child.pid, status=None).returncode == 0:
                return total(report(), "remember")[0] > before + 600 and report()["processes"][0]
        return wait_for(has_grown, "requests")

    with started(*launcher("preload"), python, SERVICE, 100_000) as child:
        first = shoot_after_more_requests(0)
        last = shoot_after_more_requests(total(first, "remember")[0])
    shots = f"{len(first['snapshots'])}..{len(last['snapshots'])}"
    lost, held = report("--causes", f"--growth={shots}")["processes"][0]["causes"][:2]
    assert (lost["kind"], lost["site"]["function"], lost["site"]["line"]) == (
        "definite", "forget_decref", 27)
    assert (held["held_by"], held["site"]["function"], held["site"]["line"]) == (
        "__main__.history", "remember", 23)
    assert total(last, kinds="possible")[0] < total(last)[0] / 100


@pytest.mark.parametrize("flags", [[], ["-X", "dev"]])
def test_the_service_at_its_end(python, flags):
    record(python, *flags, SERVICE, 1)
    found = report()
    [lost] = groups(found, kinds="definite")
    assert python_frames(lost)[0] == ("forget_decref", "service.py", 27) and lost["type"] == "list"
    assert sum(group["blocks"] for group in groups(found) if group["stack"] == lost["stack"]) == 200
    # Debian's Python is no PIE. Its heap lies so low that a number in its data can hit a list.
    assert lost["blocks"] >= 195


def test_a_busy_program_loses_nothing(python):
    with waiting(*launcher("preload"), python, SCRIPTS / "busy.py") as pid:
        for _ in range(4):
            run(SNAPSHOT, pid)
            assert not groups(report("--kinds=" + ",".join(LOST)))
    assert not groups(report("--kinds=" + ",".join(LOST)))


def test_deep_containers_are_still_freed_without_recursion(python):
    record(python, "-c", """if True:
        class Derived(list): pass
        for wrap in lambda x: [x], lambda x: (x,), lambda x: {1: x}, lambda x: Derived([x]):
            chain = None
            for _ in range(150_000):
                chain = wrap(chain)
        """, options=["--depth=4"])
