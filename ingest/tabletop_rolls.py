"""What the readers of virtual tabletops share: formulas, totals, and rolls that were only typed."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from domain import dice
from domain.patterns import lazy
from domain.posts import Roll
from ingest.decode import storable
from ingest.rolls import find_rolls

NUMBER = r"-?\d{1,9}(?:\.\d{1,20})?"

_GROUPED_PAIR = lazy(r"\{1?d20, ?1?d20\}(?=k)")
_WORDS_AROUND_AN_IMITATION = 2


def tidy(formula: str) -> str:
    """The formula in the project's own spelling, or else as it stands."""
    formula = _GROUPED_PAIR.sub("2d20", " ".join(storable(formula).split()))
    expression = dice.parse(formula)
    return expression.text if expression else formula


def whole(total: str | float) -> int:
    """A fraction is a tie-breaker, or a half that is rounded down. The post's text keeps it."""
    return math.floor(float(total))


def shown(formula: str, total: float) -> str:
    return f"{formula} = {round(total, 4):.15g}"


def with_rolls(opening: str, results: Iterable[tuple[str, Roll]]) -> tuple[str, tuple[Roll, ...]]:
    """A text with each roll's words on a line of their own below it, and the rolls with their spans."""
    lines, start = ([opening], len(opening) + 1) if opening else ([], 0)
    rolls = []
    for words, roll in results:
        lines.append(words)
        rolls.append(replace(roll, span=(start, start + len(words))))
        start += len(words) + 1
    return "\n".join(lines), tuple(rolls)


def typed_by_hand(text: str) -> tuple[Roll, ...]:
    """Rolls in a message that has no real one. Only a message that is little else can be passing itself off."""
    rolls = [(roll, roll.span) for roll in find_rolls(text) if roll.expression and roll.span]
    are_few = len(rolls) <= 1 + _WORDS_AROUND_AN_IMITATION
    return tuple(replace(roll, verified=False if are_few and _fills(text, *span) else None) for roll, span in rolls)


def _fills(text: str, start: int, end: int) -> bool:
    return len(text[:start].split()) + len(text[end:].split()) <= _WORDS_AROUND_AN_IMITATION
