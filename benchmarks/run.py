"""Time `letopis audit` beside floor.py on the same logs, as whole processes, and print a Markdown table.

uv run python -m benchmarks.run [CASE...] [--runs N] [--format text|json]
"""

import os
import subprocess
import sys
import sysconfig
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

FLOOR = Path(__file__).with_name("floor.py")
LETOPIS = Path(sysconfig.get_path("scripts"), "letopis")
# Lines, and the share of them that is chatter.
CASES = {"short": (50, 0.0), "tenth": (10_000, 0.0), "combat": (100_000, 0.0), "chatter": (1_000_000, 0.95)}


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(CASES)}; all by default")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--format", choices=["text", "json"], default="text")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(CASES):
        parser.error(f"no such case: {', '.join(unknown)}")
    print("| case | lines | baseline, s | audit, s | ratio | baseline, MB | audit, MB |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
    for case in arguments.cases or CASES:
        floor, audit = _compared(*CASES[case], arguments.runs, arguments.format)
        times = f"{floor.seconds:.2f} | {audit.seconds:.2f} | {audit.seconds / floor.seconds:.1f}"
        print(f"| {case} | {CASES[case][0]:,} | {times} | {floor.megabytes:.0f} | {audit.megabytes:.0f} |", flush=True)


def _compared(lines: int, chatter: float, runs: int, form: str) -> tuple[Cost, Cost]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "log.txt")
        # Written by another process: a child's peak memory is never reported below its parent's.
        with path.open("wb") as file:
            subprocess.run([sys.executable, "-m", "benchmarks.logs", str(lines), str(chatter)], stdout=file, check=True)
        # Turn about, so that a busy spell slows both.
        pairs = [
            (_measured(sys.executable, FLOOR, path), _measured(LETOPIS, "audit", path, "--format", form))
            for _ in range(runs)
        ]
    floor, audit = (Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*pairs, strict=True))
    return floor, audit


def _measured(*command: str | Path) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert process.stderr
    complaint = process.stderr.read()
    if sys.platform == "win32":
        status, megabytes = process.wait(), float("nan")
    else:
        _, ending, usage = os.wait4(process.pid, 0)
        status = process.returncode = os.waitstatus_to_exitcode(ending)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    # Status 1 is a violation found, but also a crash, which alone writes to standard error.
    if status not in (0, 1) or complaint:
        sys.exit(f"{command[0]} failed with status {status}:\n{complaint.decode(errors='replace')}")
    return Cost(time.perf_counter() - start, megabytes)


if __name__ == "__main__":
    main()
