"""A roll made with /roll: `rolling 1d20+5 to hit`, its faces in brackets, and `= 22`."""

import re

from msgspec.structs import replace

from domain import dice
from domain.patterns import lazy
from domain.posts import Roll
from ingest.tabletop_rolls import NUMBER, tidy, whole

# As text, where it may be spread over many lines.
SPREAD = lazy(
    rf"rolling (?P<command>[^\n]{{1,200}}?)(?:\s{{0,200}}\n|(?<=[^-+*/(\s]) ?(?=\())"
    rf"(?P<working>[-+*/(){{}}.\d\s]{{1,2000}}+)=\s{{0,9}}(?P<total>{NUMBER})(?: Success(?:es)?)?[^\S\n]*(?=\n|\Z)"
)
_DIE = lazy(dice.DIE, re.IGNORECASE)
_BRACKETED = lazy(r"\(([^()]*)\)")
_FACE = lazy(r"-?\d{1,9}")
_MOST_WORDS = 40


def typed_roll(command: str, faces: tuple[int, ...], total: str, verified: bool | None) -> tuple[str, Roll]:
    """The roll, and its words on one line."""
    command = " ".join(command.split())
    formula, label = _formula_and_label(command)
    listed = f" ({', '.join(map(str, faces))})" if faces else ""
    words = f"rolling {command}{listed} = {total}"
    roll = Roll(expression=formula, total=whole(total), faces=faces, label=label, verified=verified)
    return words, replace(roll, span=(0, len(words)))


def spread_roll(found: re.Match[str], verified: bool | None) -> tuple[str, Roll]:
    faces = tuple(int(face) for group in _BRACKETED.findall(found["working"]) for face in _FACE.findall(group))
    words, roll = typed_roll(found["command"], faces, found["total"], verified)
    # Brackets in the formula are shown like those around faces.
    return words, replace(roll, faces=()) if "(" in found["command"] else roll


def _formula_and_label(command: str) -> tuple[str, str]:
    words = command.split(" ", _MOST_WORDS)
    for count in range(len(words), 0, -1):
        formula, label = tidy(" ".join(words[:count])), " ".join(words[count:])
        # Roll20 adds up numbers that follow a word too, so with such a label the formula is not known.
        if dice.parse(formula) and not re.search(r"[-+*/] ?\d", label):
            return formula, label
    return (command, command) if _DIE.search(command) else ("", command)
