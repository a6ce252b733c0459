"""A stretch of text that reads as a roll."""

from collections.abc import Iterable

from msgspec import Struct

from domain.dice import fault
from domain.posts import Roll


class Sighting(Struct, frozen=True):
    roll: Roll
    start: int
    end: int
    needs_company: bool = False  # a sheet would look the same, so it counts only just after another roll


def fairest(readings: Iterable[Sighting]) -> Sighting | None:
    """The first reading under which the roll is honest, or failing that the first of all."""
    first = None
    for reading in readings:
        if fault(reading.roll) is None:
            return reading
        first = first or reading
    return first
