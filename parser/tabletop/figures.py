"""What the dice of an attack, its damage and initiative show."""

import re
from collections.abc import Sequence

from domain import dice
from domain.posts import Post, Roll

_CRITICAL = re.compile(r"\((?:critical|крит)[^()]{0,20}\)|\bcritical damage\b", re.IGNORECASE)
_NAME_ENDS = re.compile(r" - | ?\((?:attack|damage|healing)\)")
_FRACTION = re.compile(r"\d(\.\d+)$")


def counted(rolls: Sequence[Roll]) -> Roll | None:
    """The roll that counts. A sheet may roll two d20 every time, and then only the table knows."""
    kept = [roll for roll in rolls if not roll.label.endswith("(dropped)")]
    return kept[0] if len(kept) == 1 else None


def with_tie_breaker(roll: Roll, post: Post) -> float:
    fraction = _FRACTION.search(post.text[slice(*roll.span)]) if roll.span else None
    total = roll.total or 0
    return total + float(fraction[1]) if fraction and total >= 0 else total


def weapon(roll: Roll) -> str:
    name, *rest = _NAME_ENDS.split(roll.label)
    return name if rest else ""


def is_critical(rolls: Sequence[Roll]) -> bool:
    return any(_CRITICAL.search(roll.label) for roll in rolls)


def dice_and_modifier(rolls: Sequence[Roll]) -> tuple[int, int]:
    """No dice where a formula is unknown, or doubles them by multiplying."""
    formulas = [formula for roll in rolls if (formula := dice.parse(roll.expression)) and not formula.scaled]
    if len(formulas) < len(rolls):
        return 0, 0
    return sum(formula.dice for formula in formulas), sum(formula.modifier for formula in formulas)
