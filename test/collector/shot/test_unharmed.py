"""A process goes on unharmed through a storm of heap shots, and none shows a false leak."""
import os
import platform
import signal

import pytest

from harness import compile_program, launcher, record, report, total, wait_for
from live import obeying, status_field
from shooting import last_shot, query, running, shoot

STORM = "--interval=2ms"


def wait_for_shots(count):
    wanted = last_shot() + count
    wait_for(lambda: last_shot() >= wanted, f"{count} more shots")


def shots_by_signal():
    return query("SELECT count(*) FROM shot_list WHERE cause = 'signal'")[0][0]


def assert_all_exact():
    assert query("SELECT DISTINCT scanned, caveat FROM shot_list") == [(1, None)]
    assert query("SELECT kind, blocks FROM records WHERE kind != 'reachable'") == []


def test_waits_end_only_as_they_were_meant_to(way):
    with running(compile_program("waiter.c", "-fexceptions"), way=way,
                 options=[STORM]) as program:
        assert program.line() == "timed out"
        wait_for_shots(20)
        program.finish()


def test_the_thread_that_makes_the_copies_still_times_out():
    record(compile_program("lone_calls.c"), "time_out", options=[STORM, "--freeze=always"])
    assert query("SELECT count(*) FROM shot_list WHERE in_place_reason IS NULL")[0][0] > 1


@pytest.mark.parametrize("call", ["write_until_reset", "receive_until_reset", pytest.param(
    "read_device", marks=pytest.mark.skipif(
        platform.machine() == "aarch64", reason="a call that is not asleep can return short"))])
def test_a_transfer_ends_as_it_would_have(call):
    with running(compile_program("lone_calls.c"), call, options=[STORM]) as program:
        wait_for_shots(20)
        program.finish()


def test_waits_outlast_the_snapshot_signal(way):
    with running(compile_program("waiter.c", "-fexceptions"), signal.SIGPROF.value, way=way,
                 options=["--snapshot-signal=PROF"]) as program:
        assert program.line() == "timed out"
        program.finish()
    assert shots_by_signal() >= 3
    if platform.machine() == "x86_64":  # elsewhere it depends on libc's code
        assert query("SELECT text FROM notes WHERE text LIKE '%EINTR%'") == []


def test_no_byte_of_a_stream_is_lost_when_shot_follows_shot():
    record(compile_program("streamer.c"), options=["--snapshot-signal=PROF"])
    assert last_shot() > 100


def test_no_signal_is_lost_and_an_ignored_one_interrupts_nothing():
    with running(compile_program("signal_counter.c"), options=[STORM]) as program:
        wait_for_shots(200)
        program.finish()
        assert int(program.line()) > 0


def test_a_shot_does_not_wait_out_a_child_of_vfork():
    record(compile_program("slow_vfork.c"), options=[STORM])
    assert_all_exact()


def test_a_stopped_process_stays_stopped():
    with obeying(*launcher("preload")) as program:
        program.do("leak")
        os.kill(program.pid, signal.SIGSTOP)
        wait_for(lambda: status_field(program.pid, "State") == "T")
        program.input.write(b"leak\n")
        assert [shoot(program.pid) for _ in range(3)] == [1, 2, 3]
        wait_for(lambda: status_field(program.pid, "State") == "T")
        os.kill(program.pid, signal.SIGCONT)
        assert program.line() == "done leak"
        program.finish()
    assert query("SELECT blocks FROM records WHERE kind = 'definite' ORDER BY shot_id") == [
        (1,), (1,), (1,), (2,)]


def test_threads_fork_and_exec_during_shots(way):
    record(compile_program("restless.c"), 60, way=way, options=["--interval=1ms"])
    found = report()
    assert found["complete"]
    assert [process["end"] for process in found["processes"]].count({"exec": True}) == 60
    assert query("SELECT DISTINCT caveat FROM shot_list") == [(None,)]


@pytest.mark.parametrize("transport", ["shared", "pipe"])
def test_no_false_leak_inside_the_allocator(transport):
    options = [STORM, f"--transport={transport}"]
    with running(compile_program("reshuffler.c"), options=options) as program:
        wait_for_shots(90)
        program.finish()
    assert_all_exact()


@pytest.mark.parametrize("others", [[], ["--transport=pipe"], [STORM]])
def test_no_false_leak_when_the_signal_lands_inside_the_allocator(others):
    with running(compile_program("reshuffler.c"), way="preload",
                 options=["--snapshot-signal=PROF", *others]) as program:
        for number in range(1, 61):
            os.kill(program.pid, signal.SIGPROF)
            wait_for(lambda: shots_by_signal() == number, "the signal's shot")
        program.finish()
    assert_all_exact()


def test_reports_are_whole_while_shots_come_and_go():
    with running(compile_program("reshuffler.c"), options=[STORM]) as program:
        wait_for_shots(110)
        for _ in range(20):
            process, = report("--growth", "--holders")["processes"]
            assert process["complete"] and len(process["snapshots"]) == 100
            assert total(process)[1] == process["snapshots"][-1]["bytes"]
        program.finish()
