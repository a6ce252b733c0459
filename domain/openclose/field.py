"""Where everyone stands: by cells where the thread has a map, else by the distances that it posts."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.events import Doubt, Event, Mark, RoundAction
from domain.openclose import grid
from domain.openclose.grid import Cell


class Distance(NamedTuple):
    cells: int
    sure: bool


@dataclass(slots=True)
class Field:
    cells: dict[str, Cell] = field(default_factory=dict)
    gaps: dict[frozenset[str], Distance] = field(default_factory=dict)
    walls: set[frozenset[Cell]] = field(default_factory=set)
    astray: set[str] = field(default_factory=set)  # may have left the cell last named
    grounds: dict[str, Event] = field(default_factory=dict)  # what each fighter's place rests on
    measured: bool = False

    def between(self, one: str, other: str) -> Distance | None:
        if one == other:
            return Distance(0, True)
        if one in self.cells and other in self.cells:
            return Distance(grid.span(self.cells[one], self.cells[other]), self.astray.isdisjoint((one, other)))
        return self.gaps.get(frozenset((one, other)))

    def to_cell(self, name: str, cell: Cell) -> Distance | None:
        return Distance(grid.span(self.cells[name], cell), name not in self.astray) if name in self.cells else None

    def evidence(self, *names: str) -> list[Event]:
        return [self.grounds[name] for name in names if name in self.grounds]

    def place(self, name: str, cell: Cell, event: Event) -> None:
        self.cells[name], self.grounds[name], self.measured = cell, event, True
        self.gaps = {pair: gap for pair, gap in self.gaps.items() if name not in pair}
        self.astray.discard(name)

    def set_apart(self, one: str, other: str, cells: int, event: Event) -> None:
        self.gaps[frozenset((one, other))] = Distance(cells, not event.doubts)
        self.grounds[one] = self.grounds[other] = event
        self.measured = True

    def blur(self, names: Collection[str]) -> None:
        self.astray.update(names)
        for pair, gap in self.gaps.items():
            if not pair.isdisjoint(names):
                self.gaps[pair] = Distance(gap.cells, False)

    def length(self, move: RoundAction, foe: str) -> Distance | None:
        """How far a move goes, at the least."""
        if (cell := grid.cell(move.cell)) and (known := self.to_cell(move.actor, cell)):
            return known
        if move.distance is not None:
            return Distance(move.distance, True)
        if move.gap is not None and (before := self.between(move.actor, foe)):
            return Distance(abs(move.gap - before.cells), before.sure)
        return None

    def move(self, move: RoundAction, foe: str, others: Iterable[str], stride: int) -> None:
        """`foe` is the one whom the move's heading and stated distance refer to."""
        name = move.actor
        if cell := grid.cell(move.cell):
            self.place(name, cell, move)
        elif move.gap == 0 and foe in self.cells:
            self.place(name, self.cells[foe], move)
        else:
            heading = (Mark.AWAY in move.marks) - (Mark.TOWARDS in move.marks)
            shift = heading * (stride if move.distance is None else move.distance)
            if move.gap is not None and (start := self.between(name, foe)):
                shift = move.gap - start.cells
            for other in others:
                if before := self.between(name, other):
                    sure = before.sure and other == foe and bool(heading) and Doubt.KIND not in move.doubts
                    self.gaps[frozenset((name, other))] = Distance(max(0, before.cells + shift), sure)
            self.cells.pop(name, None)
            self.grounds[name] = move
        if move.gap is not None and foe:
            self.set_apart(name, foe, move.gap, move)
