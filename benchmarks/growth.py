"""Time commands on an input and on one ten times its size, as whole processes, and print a Markdown table.

uv run python -m benchmarks.growth [logs|store]
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import dnd_threads, forum_threads, logs
from benchmarks.timing import LETOPIS, Command, measured, write

LOGS: dict[str, tuple[Callable[[int], str], int]] = {
    "lines of `try` fights": (logs.log, 10_000),
    "posts of `openclose` fights": (forum_threads.many_fights, 300),
    "posts of one `openclose` fight": (forum_threads.endless_fight, 300),
    "posts of `dnd5e` fights": (dnd_threads.thread, 1000),
    "posts of one `dnd5e` fight": (partial(dnd_threads.thread, endless=True), 1000),
}
THREADS, LINES_OF_A_THREAD = 50, 100

Row = tuple[str, int, Command, Command]  # the work, the smaller size, and the command at each size


def main() -> None:
    parts = {"logs": _audits, "store": _store_commands}
    if set(sys.argv[1:]) - set(parts):
        sys.exit(__doc__)
    print("| work | size | s | ten times the size, s | ratio |")
    print("| --- | ---: | ---: | ---: | ---: |")
    with TemporaryDirectory() as folder:
        for part in sys.argv[1:] or parts:
            for work, size, *commands in parts[part](Path(folder)):
                small, large = (measured(command).seconds for command in commands)
                print(f"| {work} | {size:,} | {small:.2f} | {large:.2f} | {large / small:.1f} |", flush=True)


def _audits(folder: Path) -> Iterator[Row]:
    for name, (make, size) in LOGS.items():
        small, large = ((LETOPIS, "audit", write(folder / f"{one}.txt", make, one)) for one in (size, 10 * size))
        yield f"`audit`: {name}", size, small, large


def _store_commands(folder: Path) -> Iterator[Row]:
    files = [folder / f"thread-{seed}.txt" for seed in range(10 * THREADS)]
    for seed, file in enumerate(files):
        file.write_bytes(logs.log(LINES_OF_A_THREAD, seed=seed).encode())

    def commands(count: int) -> list[Command]:
        on_each: list[Command] = [
            ("import", *files[:count], "--campaign", "all"),
            ("search", "топор"),
            ("campaign", "all"),
            ("verify",),
            ("export", "-o", folder / f"{count}.jsonl"),
            ("chronicle", "-o", folder / f"site-{count}"),
        ]
        return [(LETOPIS, *words, "--db", folder / f"{count}.db") for words in on_each]

    for small, large in zip(commands(THREADS), commands(10 * THREADS), strict=True):
        yield f"`{small[1]}`: threads of one campaign", THREADS, small, large


if __name__ == "__main__":
    main()
