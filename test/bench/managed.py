#!/usr/bin/env python3
"""Times --managed against Mono's log profiler, on test/scenarios/CacheLeak.cs.

Every tool runs in turn, and a figure is its best wall time over the best of plain Mono. The log
profiler takes a shot at each major collection and memleak on a timer, so their numbers of shots
differ; the last column is the added time per shot. The time that mprof-report needs to make sense
of a log is left out, while ours includes working out the holders and paths.
"""
import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parent.parent / "scenarios/CacheLeak.cs"

# The log profiler listens on every interface. All runs are cut off alike, to keep them comparable.
OFFLINE = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]


def output_of(*command: Any) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class Bench:
    def __init__(self, bin_dir: Path, arguments: list[str]):
        self.bin_dir = bin_dir
        self.program = ["CacheLeak.exe", *arguments]

    def timed(self, *launcher: Any) -> float:
        start = time.perf_counter()
        output_of(*OFFLINE, *launcher, *self.program)
        return time.perf_counter() - start

    def plain(self) -> tuple[float, int, int]:
        """As the two below: seconds, managed shots, and bytes on disk."""
        return self.timed("mono"), 0, 0

    def memleak(self, *options: str) -> tuple[float, int, int]:
        seconds = self.timed(self.bin_dir / "memleak-run", "--quiet", *options, "mono")
        report = output_of(self.bin_dir / "memleak-report", "--format=json", "--top=1")
        [process] = json.loads(report)["processes"]
        if not process["complete"] or not process["classes"]:
            raise SystemExit("the recording is not whole")
        shots = output_of("sqlite3", "leaks.db", "SELECT count(DISTINCT shot) FROM class_list")
        return seconds, int(shots), self.remove("leaks.db")

    def log(self, option: str) -> tuple[float, int, int]:
        seconds = self.timed("mono", f"--profile=log:{option},output=log.mlpd")
        shots = 0
        if option.startswith("heapshot"):
            shots = output_of("mprof-report", "--reports=heapshot", "log.mlpd").count("\tHeap shot")
        return seconds, shots, self.remove("log.mlpd")

    @staticmethod
    def remove(name: str) -> int:
        size = os.path.getsize(name)
        os.remove(name)
        return size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="folder of memleak-run")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("arguments", nargs="*", help="threads, and requests per thread")
    options = parser.parse_args()
    bench = Bench(options.bin.resolve(), options.arguments)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        output_of("mcs", "-optimize", SOURCE, "-out:CacheLeak.exe")
        tools = {
            "mono": bench.plain,
            "--managed": lambda: bench.memleak("--managed"),
            "log:heapshot-on-shutdown": lambda: bench.log("heapshot-on-shutdown"),
            "--managed --interval=10ms": lambda: bench.memleak("--managed", "--interval=10ms"),
            "log:heapshot": lambda: bench.log("heapshot"),
            "--managed=alloc": lambda: bench.memleak("--managed=alloc"),
            "log:alloc": lambda: bench.log("alloc"),
        }
        rounds = [{name: tool() for name, tool in tools.items()} for _ in range(options.runs)]
    best = {name: min(results[name] for results in rounds) for name in tools}
    plain = best["mono"][0]
    print(f"{'':26}{'seconds':>8}{'ratio':>8}{'MB':>8}{'shots':>7}{'s/shot':>8}")
    for name, (seconds, shots, size) in best.items():
        each = f"{(seconds - plain) / shots:8.2f}" if shots and "alloc" not in name else ""
        print(f"{name:26}{seconds:8.2f}{seconds / plain:7.2f}x{size / 1e6:8.1f}{shots:7}{each}")


if __name__ == "__main__":
    main()
