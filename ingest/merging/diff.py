"""The stretches that two lists share, in time near linear in their length."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

CONTEXT = 3  # so many equal lines in a row show where two logs meet again

Lines = Sequence[Hashable]


class Run(NamedTuple):
    old: int
    new: int
    length: int


def common_runs(old: Lines, new: Lines) -> list[Run]:
    """In order. Short runs are looked for only between the long ones."""
    runs: list[Run] = []
    i = j = 0
    for run in (*_without_false_start(list(_runs(old, new, CONTEXT)), old, new), Run(len(old), len(new), 0)):
        runs += (Run(i + a, j + b, length) for a, b, length in _runs(old[i : run.old], new[j : run.new], 1))
        runs.append(run)
        i, j = run.old + run.length, run.new + run.length
    return runs[:-1]


def _runs(old: Lines, new: Lines, context: int) -> Iterator[Run]:
    meeting: tuple[int, int] | None = (0, 0)
    while meeting:
        i, j = meeting
        while i < len(old) and j < len(new) and old[i] == new[j]:
            i, j = i + 1, j + 1
        if i > meeting[0]:
            yield Run(*meeting, i - meeting[0])
        meeting = _next_meeting(old, new, i, j, context)


def _next_meeting(old: Lines, new: Lines, i: int, j: int, context: int) -> tuple[int, int] | None:
    """The nearest one, at a cost in proportion to the lines passed over."""
    if i == len(old) or j == len(new):
        return None
    ours: dict[Hashable, int] = {}
    theirs: dict[Hashable, int] = {}
    for step in range(max(len(old) - i, len(new) - j)):
        one, other = tuple(old[i + step : i + step + context]), tuple(new[j + step : j + step + context])
        if len(one) == context:
            ours.setdefault(one, i + step)
        if len(other) == context:
            theirs.setdefault(other, j + step)
        for lines in (one, other):
            if lines in ours and lines in theirs:
                return ours[lines], theirs[lines]
    return None


def _without_false_start(runs: list[Run], old: Lines, new: Lines) -> list[Run]:
    """A record of several days holds the banner several times, and a copy belongs at its own day's."""
    if len(runs) > 1:
        for rank in (max(range(len(runs)), key=lambda rank: runs[rank].length), 1):
            i, j, length = runs[rank]
            if i > j > 0 and old[i - j : i] == new[:j]:
                return [Run(i - j, 0, j + length), *runs[rank + 1 :]]
    return runs
