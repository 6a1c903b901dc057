"""Times workloads/syntax.py alone, under memleak, and under memray where that is installed."""
import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

WORKLOAD = Path(__file__).resolve().parent / "workloads/syntax.py"


def commands(python: str, run: str, folder: str) -> dict[str, list[str]]:
    memleak = [run, "--quiet", f"--output={folder}/leaks.db"]
    memray = [python, "-m", "memray", "run", "--quiet", "--force", "-o", f"{folder}/memray.bin",
              "--trace-python-allocators"]
    tools = {"plain": [python],
             "memleak": [*memleak, python],
             "memleak --no-jit (native frames only)": [*memleak, "--no-jit", python]}
    if subprocess.run([python, "-c", "import memray"], stderr=subprocess.DEVNULL).returncode == 0:
        tools["memray, every object"] = memray
        tools["memray, every object, native frames"] = [*memray, "--native"]
    return tools


def measure(command: list[str]) -> float:
    start = time.monotonic()
    subprocess.run([*command, str(WORKLOAD)], check=True, stdout=subprocess.DEVNULL)
    return time.monotonic() - start


def compare(python: str, run: str, runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        tools = commands(python, run, folder)
        rounds = [{name: measure(command) for name, command in tools.items()} for _ in range(runs)]
    print(f"{python} takes {statistics.median(times['plain'] for times in rounds):.2f} s\n")
    print("| Tool | Time, as a ratio | Quartiles |\n|---|---|---|")
    for name in list(tools)[1:]:
        low, middle, high = statistics.quantiles(times[name] / times["plain"] for times in rounds)
        print(f"| {name} | {middle:.2f} | {low:.2f} and {high:.2f} |")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", required=True, type=Path)
    parser.add_argument("--runs", type=int, default=11, help="at least two")
    parser.add_argument("pythons", nargs="+", help="interpreters")
    options = parser.parse_args()
    for python in options.pythons:
        compare(python, str(options.bin / "memleak-run"), options.runs)


if __name__ == "__main__":
    main()
