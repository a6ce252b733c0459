"""The map of large cells. A cell is named like `C4`, in one alphabet or the other."""

from collections.abc import Collection, Iterator
from itertools import pairwise, product

LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
CYRILLIC = "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ"

Cell = tuple[int, int]
Walls = Collection[frozenset[Cell]]


def cell(name: str) -> Cell | None:
    column, row = name[:1], name[1:]
    for alphabet in (LATIN, CYRILLIC):
        if row.isdecimal() and len(row) <= 2 and column in alphabet:
            return alphabet.index(column), int(row)
    return None


def span(start: Cell, end: Cell) -> int:
    """A diagonal step is one cell."""
    return max(abs(start[0] - end[0]), abs(start[1] - end[1]))


def can_walk(start: Cell, end: Cell, steps: int, walls: Walls) -> bool:
    # Each wall can lengthen a way by two steps at most, which bounds the search.
    if not walls or steps >= span(start, end) + 2 * len(walls):
        return span(start, end) <= steps
    reached = {start}
    for _ in range(steps):
        reached |= {after for before in reached for after in _neighbours(before) if not _barred(before, after, walls)}
    return end in reached


def wall_in_line(start: Cell, end: Cell, walls: Walls) -> bool:
    """Only a row, a column or a true diagonal is judged: a slanting line depends on the small cells."""
    across, down, length = end[0] - start[0], end[1] - start[1], span(start, end)
    if not length or (across and down and abs(across) != abs(down)):
        return False
    line = [(start[0] + across // length * step, start[1] + down // length * step) for step in range(length + 1)]
    return any(_barred(before, after, walls) for before, after in pairwise(line))


def _neighbours(centre: Cell) -> Iterator[Cell]:
    for across, down in product((-1, 0, 1), repeat=2):
        if centre[0] + across >= 0 and centre[1] + down >= 0:
            yield centre[0] + across, centre[1] + down


def _barred(start: Cell, end: Cell, walls: Walls) -> bool:
    """A diagonal step is open while either way round the corner is."""
    if frozenset((start, end)) in walls:
        return True
    corners = ((start[0], end[1]), (end[0], start[1]))
    return all(frozenset((start, corner)) in walls or frozenset((corner, end)) in walls for corner in corners)
