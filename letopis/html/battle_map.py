"""The map of a fight whose cells are known. A cell is one unit wide, and positions are those of its centre."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, hypot, sqrt
from typing import NamedTuple

from domain.events import PlaceStated, RoundAction
from domain.openclose.grid import CYRILLIC, LATIN, Cell
from letopis.html.course import Course
from projections.timeline import Standing


class Wall(NamedTuple):
    path: str
    since: int  # the step that first tells of it


class BattleMap:
    def __init__(self, course: Course, cells: set[Cell]) -> None:
        named = [event.cell for event in course.events if isinstance(event, PlaceStated | RoundAction) and event.cell]
        self._alphabet = CYRILLIC if any(name[0] in CYRILLIC for name in named) else LATIN
        since: dict[frozenset[Cell], int] = {}
        for step, frame in enumerate(course.frames):
            since |= {wall: step for wall in frame.walls if len(wall) == 2 and wall not in since}
        self.walls = sorted(Wall(_across(*sorted(wall)), step) for wall, step in since.items())
        columns, rows = zip(*cells.union(*since), strict=True)
        self.columns = range(max(0, min(columns) - 1), min(len(self._alphabet), max(columns) + 2))
        self.rows = range(max(min(1, *rows), min(rows) - 1), max(rows) + 2)

    @classmethod
    def of(cls, course: Course) -> "BattleMap | None":
        cells = {one.cell for row in course.standings for one in row if one and one.cell}
        return cls(course, cells) if cells else None

    def letter(self, column: int) -> str:
        return self._alphabet[column]

    def name(self, cell: Cell) -> str:
        return f"{self.letter(cell[0])}{cell[1]}"


def token_transforms(standings: Sequence[Standing | None]) -> dict[int, str]:
    """By the fighter's index. Those who share a cell shrink to fit in it."""
    crowds = defaultdict(list)
    for index, one in enumerate(standings):
        if one and one.cell:
            crowds[one.cell].append(index)
    transforms = {}
    for (column, row), crowd in crowds.items():
        across = ceil(sqrt(len(crowd)))
        down = ceil(len(crowd) / across)
        for rank, index in enumerate(crowd):
            x = column + (rank % across - (across - 1) / 2) / across
            y = row + (rank // across - (down - 1) / 2) / across
            transforms[index] = f"translate({x:.2f} {y:.2f}) scale({min(1, 1.25 / across):.2f})"
    return transforms


def _across(one: Cell, other: Cell) -> str:
    """A stroke one cell long, halfway between the two."""
    x, y = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
    length = hypot(other[0] - one[0], other[1] - one[1])
    dx, dy = (one[1] - other[1]) / length, (other[0] - one[0]) / length
    return f"M{x - dx / 2:.2f} {y - dy / 2:.2f}l{dx:.2f} {dy:.2f}"
