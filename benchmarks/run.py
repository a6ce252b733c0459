"""Time `letopis audit` beside floor.py on the same logs, as whole processes, and print a Markdown table.

uv run python -m benchmarks.run [CASE...] [--runs N] [--format text|json]
"""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import logs
from benchmarks.timing import LETOPIS, side_by_side, write

FLOOR = Path(__file__).with_name("floor.py")
CASES: dict[str, tuple[Callable[[int], str], int]] = {
    "short": (logs.log, 50),
    "combat": (logs.log, 100_000),
    "chatter": (partial(logs.log, chatter=0.95), 1_000_000),
    "busy": (logs.busy_log, 1_000_000),
}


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
        make, lines = CASES[case]
        with TemporaryDirectory() as folder:
            log = write(Path(folder, "log.txt"), make, lines)
            floor, audit = side_by_side(
                [(sys.executable, FLOOR, log), (LETOPIS, "audit", log, "--format", arguments.format)], arguments.runs
            )
        times = f"{floor.seconds:.2f} | {audit.seconds:.2f} | {audit.seconds / floor.seconds:.2f}"
        print(f"| {case} | {lines:,} | {times} | {floor.megabytes:.0f} | {audit.megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
