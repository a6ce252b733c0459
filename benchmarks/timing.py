"""The time and memory of whole processes."""

import os
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

LETOPIS = Path(sysconfig.get_path("scripts"), "letopis")

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def write(path: Path, make: Callable[[int], str], size: int) -> Path:
    """In another process, since a child's peak memory is never reported below its parent's."""
    with ProcessPoolExecutor(1) as pool:
        pool.submit(_write, path, make, size).result()
    return path


def side_by_side(commands: Sequence[Command], runs: int) -> list[Cost]:
    """The median cost of each. They take turns, so that a busy spell slows them all."""
    rounds = [[measured(command) for command in commands] for _ in range(runs)]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def measured(command: Command) -> Cost:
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


def _write(path: Path, make: Callable[[int], str], size: int) -> None:
    path.write_bytes(make(size).encode())
