#!/usr/bin/env python3
"""Measures how memleak's cost grows with the work, and what it takes in memory and on disk.

Times are the best of several runs, from launch until the database is closed.
"""
import argparse
import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

SOURCES = Path(__file__).resolve().parent / "workloads"
SIZES = {"blocks": (2_000_000, 20_000_000), "stacks": (100_000, 1_000_000),
         "processes": (100, 1_000), "threads": (2, 64)}
PR_SET_CHILD_SUBREAPER = 36
MIB = 1 << 20


@dataclass
class Cost:
    seconds: float
    program_bytes: int  # peak resident sizes
    collector_bytes: int


def measure_once(command: list[str]) -> Cost:
    """The collector is orphaned at birth and comes to us, which is how its peak size is known."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                             stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    cost = Cost(time.perf_counter() - start, usage.ru_maxrss * 1024, 0)
    if status:
        sys.exit(f"scale.py: {command} ended with wait status {status}")
    try:
        while True:
            cost.collector_bytes = max(cost.collector_bytes, os.wait4(-1, 0)[2].ru_maxrss * 1024)
    except ChildProcessError:
        return cost


def measure(command: list[str], runs: int) -> Cost:
    return min((measure_once(command) for _ in range(runs)), key=lambda cost: cost.seconds)


def show_scaling(record: list[str], runs: int) -> None:
    print(f"{'work':21}{'native':>9}{'memleak':>9}{'growth':>8}{'collector':>13}{'database':>13}")
    for kind, counts in SIZES.items():
        first = 0.0
        for count in counts:
            command = ["./grow_by", kind, str(count)]
            native, cost = measure(command, runs), measure(record + command, runs)
            first = first or cost.seconds
            each = f"  {cost.collector_bytes / count:.0f} bytes a block" if kind == "blocks" else ""
            print(f"{count:>10,} {kind:10}{native.seconds:8.3f}s{cost.seconds:8.3f}s"
                  f"{cost.seconds / first:7.1f}x{cost.collector_bytes / MIB:9.1f} MiB"
                  f"{Path('leaks.db').stat().st_size / MIB:9.2f} MiB{each}", flush=True)


def show_short_processes(record: list[str], runs: int) -> None:
    for program in "/bin/true", "/bin/date":
        command = ["sh", "-c", f"for i in $(seq 1000); do {program}; done"]
        native, cost = measure(command, runs), measure(record + command, runs)
        print(f"1,000 times {program} in a shell loop: {cost.seconds / native.seconds:.1f}x of "
              f"{native.seconds:.2f}s", flush=True)


def show_program_size(record: list[str]) -> None:
    for command in ["./churn", "2", "5000000"], ["./grow_by", "stacks", "1000000"]:
        added = measure(record + command, 1).program_bytes - measure(command, 1).program_bytes
        print(f"resident size of {' '.join(command)}: {added / MIB:+.1f} MiB", flush=True)


def show_report_time(record: list[str], reporter: Path, runs: int) -> None:
    command = ["./grow_by", "stacks", "100000"]
    measure(record + command, 1)
    measure(["heaptrack", "-o", "heaptrack", *command], 1)
    ours = measure([str(reporter)], runs)
    theirs = measure(["heaptrack_print", str(next(Path().glob("heaptrack.*")))], runs)
    print(f"text report of 100,000 records: {ours.seconds:.3f}s; "
          f"heaptrack_print: {theirs.seconds:.3f}s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="folder of memleak-run")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    commands = options.bin.resolve()
    record = [str(commands / "memleak-run"), "--quiet", "--"]
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in "grow_by", "churn":
            subprocess.run(["gcc", "-O2", "-g", "-pthread", SOURCES / f"{name}.c", "-o", name],
                           check=True)
        show_scaling(record, options.runs)
        show_short_processes(record, options.runs)
        show_program_size(record)
        if shutil.which("heaptrack"):
            show_report_time(record, commands / "memleak-report", options.runs)


if __name__ == "__main__":
    main()
