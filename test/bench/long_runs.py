"""Measures what decides whether memleak can be left on: new stacks, forks, size and a stall."""
import argparse
import json
import os
import re
import signal
import statistics
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable

from servers import (MIB, collector_of, durable_postgresql, fill_postgresql, memory_of, pgbench,
                     postgresql, serving, size_of, workplace)

SOURCES = Path(__file__).resolve().parent / "workloads"
RECORD = ["bin/memleak-run", "-q"]
TURNS = 25


def output_of(*command: Any) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def lost_blocks() -> int:
    found = json.loads(output_of("bin/memleak-report", "--format=json", "--kinds=definite"))
    return int(found["totals"]["definite"]["blocks"])


def show_stacks(scale: float) -> None:
    for count in int(30_000 * scale), int(150_000 * scale):
        command = ["/usr/bin/python3", str(SOURCES / "nested_json.py"), str(count), "30"]
        with subprocess.Popen(RECORD + command) as program:
            collector, peak = None, 0
            while program.poll() is None:
                collector = collector or collector_of(Path("leaks.db").resolve())
                with suppress(OSError, StopIteration):
                    peak = memory_of(collector, "VmHWM") if collector else 0
                time.sleep(0.02)
        print(f"nested_json.py {count} 30: the collector peaks at {peak / MIB:.0f} MiB", flush=True)


def show_forks(scale: float) -> None:
    command = ["./forking_server", 1_000_000, 60]
    pairs = [(float(output_of(*command)), float(output_of(*RECORD, *command)))
             for _ in range(max(int(5 * scale), 1))]
    native, recorded = (statistics.median(column) for column in zip(*pairs))
    print(f"forking_server 1000000 60: {recorded:.2f} ms a worker, {recorded / native:.1f} times "
          f"native; {lost_blocks()} lost blocks found; {size_of(Path('leaks.db')) / MIB:.1f} MiB",
          flush=True)


def compare_pgbench(name: str, kind: Callable[[Path, int], list[str]], options: list[str],
                    scale: float) -> None:
    """In many short turns, since the machine's speed drifts."""
    with serving(Path.cwd(), kind, None) as one, serving(Path.cwd(), kind, []) as other:
        rates: list[list[float]] = [[], []]
        count = int(200 * scale)
        for server in one, other:
            fill_postgresql(server)
        for _ in range(TURNS):
            for server, found in zip((one, other), rates):
                text = output_of(*pgbench(server, "-n", *options, "-t", str(count)))
                found.append(float(re.findall(r"tps = ([\d.]+)", text)[0]))
    low, middle, high = statistics.quantiles(b / a for a, b in zip(*rates))
    print(f"pgbench {' '.join(options)}, {name}: {statistics.median(rates[1]):.0f} a second, "
          f"{middle:.2f} of native (quartiles {low:.2f} and {high:.2f}); "
          f"{size_of(other.folder / 'leaks.db') / TURNS / count / 1024:.1f} KiB a connection",
          flush=True)


def show_connections(scale: float) -> None:
    compare_pgbench("usual settings", durable_postgresql, ["-C"], scale)
    for options in ["-C"], ["-C", "-S"]:
        compare_pgbench("fsync off", postgresql, options, scale)


def show_size(scale: float) -> None:
    workers, largest = int(3000 * scale), 0
    with subprocess.Popen([*RECORD, "--max-size=8M", "--output=size.db", "./forking_server", "4096",
                           str(workers)], stdout=subprocess.DEVNULL) as program:
        while program.poll() is None:
            largest = max(largest, size_of(Path("size.db")))
            time.sleep(0.01)
    os.replace("size.db", "leaks.db")
    print(f"forking_server 4096 {workers} with --max-size=8M: {largest / MIB:.1f} MiB at most with "
          f"its log, {size_of(Path('leaks.db')) / MIB:.1f} MiB in the end; {lost_blocks()} lost "
          "blocks found", flush=True)


def show_stall(scale: float) -> None:
    count = int(100 * scale)
    script = f"echo; read line; for i in $(seq {count}); do /bin/true; done"
    with subprocess.Popen([*RECORD, "-o", "stall.db", "bash", "-c", script], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL) as program:
        assert program.stdout
        program.stdout.readline()
        collector = collector_of(Path("stall.db").resolve())
        assert collector
        os.kill(collector, signal.SIGSTOP)
        try:
            start = time.monotonic()
            program.communicate("\n")
            print(f"{count} commands of a shell, and memleak-run, with the collector stopped: "
                  f"{time.monotonic() - start:.1f} s", flush=True)
        finally:
            os.kill(collector, signal.SIGKILL)


def main() -> None:
    parts = {"stacks": show_stacks, "forks": show_forks, "connections": show_connections,
             "size": show_size, "stall": show_stall}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--scale", type=float, default=1, help="of the amount of work")
    parser.add_argument("--only", choices=parts, action="append")
    arguments = parser.parse_args()
    with workplace(arguments.bin.resolve()) as place:
        os.chdir(place)
        output_of("gcc", "-O2", "-g", SOURCES / "forking_server.c", "-o", "forking_server")
        for name in arguments.only or parts:
            parts[name](arguments.scale)


if __name__ == "__main__":
    main()
