"""Stacks that nothing needs are forgotten, and no other."""
import subprocess

import pytest

from harness import RUN, compile_program, functions, groups, report, started
from live import collector_of, status_field

STACKS = 60_000  # with about 50 new frames each, which would take over 250 MiB


def spelled(group):
    turns = [name for name in reversed(functions(group)) if name in ("left", "right")]
    return sum(1 << place for place, name in enumerate(turns) if name == "right")


@pytest.mark.parametrize("options", [[], ["--transport=pipe"], ["--interval=100ms"]], ids=str)
def test_live_blocks_keep_their_stacks_in_bounded_memory(options):
    library = compile_program("slow_valloc.c", "-shared", "-fPIC", output="libslow.so")
    program = compile_program("endless_stacks.c", "-fno-builtin", library)
    with started(RUN, "-q", *options, program, STACKS, stdin=subprocess.PIPE,
                 stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        collector = collector_of()
        print(file=child.stdin, flush=True)
        child.stdout.readline()
        peak_kib = int(status_field(collector, "VmHWM"))
        child.stdin.close()
        assert child.wait() == 0
    # It takes 90 MiB, and 150 if a generation runs on until the table of hashes doubles.
    assert peak_kib < 140 << 10

    parent, forked = report()["processes"]
    for process, first in (parent, 100), (forked, 0):
        kept = groups(process, "keep_some")
        assert process["complete"]
        assert sorted(group["bytes"] for group in kept) == [
            1 + 19 * i for i in range(first, first + 100)]
        assert all(spelled(group) == group["bytes"] and "main" in functions(group)
                   for group in kept)
    assert [group["bytes"] for group in groups(parent, "stand_still_in_valloc")] == [4096]
    assert ["so many different stacks" in note["text"] for note in parent["notes"]
            if "stack" in note["text"]] == [True]
