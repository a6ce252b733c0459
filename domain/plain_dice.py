"""The dice of a roll that a fair throw spreads evenly over their faces. Only those can be tested."""

from typing import NamedTuple

from domain import dice
from domain.posts import Roll

MOST_SIDES = 100


class Handful(NamedTuple):
    """Dice of one size, and what they add up to."""

    sides: int
    dice: int
    total: int
    shown: bool  # or else it follows from the roll's total

    @property
    def is_possible(self) -> bool:
        return self.dice <= self.total <= self.dice * self.sides


def handfuls(roll: Roll) -> list[Handful]:
    """Dropped dice count where they are shown. What is left out is chosen by the formula, never by the result."""
    expression = dice.parse(roll.expression)
    if expression is None or not all(map(_is_plain, expression.terms)):
        return []
    return _shown(roll, expression) if dice.faces_shown(roll, expression) else _deduced(roll, expression)


def _is_plain(term: dice.Term) -> bool:
    is_bent = term.fate or term.rerolls or term.explodes or term.minimum is not None or term.maximum is not None
    return not is_bent and 2 <= term.sides <= MOST_SIDES


def _shown(roll: Roll, expression: dice.Expression) -> list[Handful]:
    is_mixed = len({term.sides for term in expression.terms}) > 1
    if len(roll.faces) != expression.dice or (is_mixed and not roll.verified):  # people list mixed dice in any order
        return []
    found, faces = [], iter(roll.faces)
    for term in expression.terms:
        own = [next(faces) or (term.sides if term.sides in (10, 100) else 0) for _ in range(term.count)]
        if not all(1 <= face <= term.sides for face in own):
            return []
        found.append(Handful(term.sides, term.count, sum(own), shown=True))
    return found


def _deduced(roll: Roll, expression: dice.Expression) -> list[Handful]:
    term, *others = expression.terms
    if roll.total is None or others or expression.scaled or term.keep or term.compares or term.sign < 0:
        return []
    if term.sides == 20 and term.count > 1:
        return []  # a plain 2d20 is how many roll advantage
    if term.sides != 20 and term.count + expression.modifier < 1:
        return []  # damage stops at 0 or 1
    total = roll.total - expression.modifier
    if total == 0 and term.count == 1 and term.sides in (10, 100):
        total = term.sides
    return [Handful(term.sides, term.count, total, shown=False)]
