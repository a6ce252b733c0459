"""The roll that 4chan and vichan put above a post: `Rolled 3, 5 + 2 = 10 (2d6 + 2)`."""

import re

from msgspec.structs import replace

from domain.patterns import lazy
from domain.posts import Roll
from ingest.rolls import find_rolls

_ROLLED = lazy(
    r"^[Rr]olled (?P<faces>\d{1,6}(?:, ?\d{1,6}){0,99})(?P<bonus> ?[+-] ?-?\d{1,6})?(?: = (?P<total>-?\d{1,8}))?"
    r"(?: \((?P<formula>\d{1,3}d\d{1,6}(?: ?[+-] ?-?\d{1,6})?)\))?$",
    re.MULTILINE,
)


def marked_rolls(text: str, server_end: int) -> tuple[Roll, ...]:
    """The server wrote the text up to `server_end`. Below it, only a line in the server's own form imitates it."""
    rolls = [_roll(line, verified=line.end() <= server_end) for line in _ROLLED.finditer(text)]
    rest = _ROLLED.sub(lambda line: "\n" * len(line[0]), text)
    rolls += [replace(roll, verified=True) for roll in find_rolls(rest[:server_end])]
    rolls += find_rolls("\n" * server_end + rest[server_end:])
    return tuple(sorted(rolls, key=lambda roll: roll.span or (0, 0)))


def _roll(line: re.Match[str], verified: bool) -> Roll:
    faces = tuple(map(int, line["faces"].split(",")))
    total = int(line["total"]) if line["total"] else sum(faces) + int(_compact(line["bonus"] or "0"))
    expression = _compact(line["formula"] or "")
    return Roll(expression=expression, total=total, faces=faces, verified=verified, span=line.span())


def _compact(arithmetic: str) -> str:
    return arithmetic.replace(" ", "").replace("+-", "-").replace("--", "+")
