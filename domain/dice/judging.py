"""Whether a roll is possible, and which face of its d20 counts."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from domain.dice.expression import Expression, Term, deal, evaluate, fair_sums
from domain.dice.grammar import parse
from domain.patterns import lazy
from domain.posts import Roll

_LAST_FACTOR = lazy(r"(.+)([*/]\d+)")


class Fault(Struct, frozen=True):
    kind: Literal["face", "sum", "range"]
    values: dict[str, str | int]


def fault(roll: Roll) -> Fault | None:
    """What makes a roll impossible; null whenever some fair reading makes it honest."""
    expression = parse(roll.expression)
    if expression is None or (wrong := _fault(roll, expression)) is None:
        return None
    # By `1d8+3 x2` people mean all of it doubled.
    loose = _LAST_FACTOR.fullmatch(expression.text)
    bracketed = parse(f"({loose[1]}){loose[2]}") if loose else None
    return None if bracketed and _fault(roll, bracketed) is None else wrong


def natural(roll: Roll) -> int | None:
    """The face of the d20 that counts, as shown or as the total less the modifier."""
    expression = parse(roll.expression)
    if expression is None or (d20 := _lone_d20(expression)) is None:
        return None
    deduced = None
    if roll.total is not None and len(expression.terms) == 1 and not expression.scaled and not d20.compares:
        deduced = roll.total - expression.modifier
    faces = faces_shown(roll, expression)
    if len(faces) == expression.dice:
        own = next(own for term, own in deal(expression, faces) if term is d20)
        if d20.count == 1:
            deduced = own[0]
        elif d20.keep and d20.keep.count == 1 and d20.keep.highest is not None:
            deduced = max(own) if d20.keep.highest else min(own)
        elif deduced not in own:
            return None
    elif d20.kept != 1 or (d20.minimum is not None and deduced == d20.minimum):
        return None
    return deduced if deduced is not None and 1 <= deduced <= 20 else None


def _fault(roll: Roll, expression: Expression) -> Fault | None:
    faces = faces_shown(roll, expression)
    if wrong_face := _wrong_face(expression, faces):
        return wrong_face
    if roll.total is None or any(term.compares for term in expression.terms):
        return None
    if len(faces) == expression.dice:
        return _wrong_sum(expression, faces, roll.total)
    if len(faces) > expression.dice:
        return None  # rerolled, or doubled for a critical hit: which faces count is unknown
    return _out_of_range(expression, roll.total)


def faces_shown(roll: Roll, expression: Expression) -> tuple[int, ...]:
    """The faces, unless the one number in brackets only repeats the total."""
    if roll.faces == (roll.total,) and (expression.dice > 1 or expression.modifier or expression.scaled):
        return ()
    return roll.faces


def _has_face(term: Term, face: int) -> bool:
    low = -1 if term.fate else 0 if term.sides in (10, 100) or term.explodes else 1
    return face in (term.minimum, term.maximum) or (low <= face and (term.explodes or face <= _top(term)))


def _top(term: Term) -> int:
    return 1 if term.fate else term.sides


def _wrong_face(expression: Expression, faces: Sequence[int]) -> Fault | None:
    if len(faces) < expression.dice:
        return None  # a number may be the sum of several dice
    if len(faces) > expression.dice:
        largest = max(expression.terms, key=_top)
        fair = {abs(flat) for flat in (*expression.flats, expression.modifier) if flat}
        wrong = [
            (largest, face)
            for face in faces
            if abs(face) not in fair and not any(_has_face(term, face) for term in expression.terms)
        ]
    else:
        pairs = [(term, face) for term, own in deal(expression, faces) for face in own]
        wrong = [(term, face) for term, face in pairs if not _has_face(term, face)]
        # People list mixed dice in any order.
        if wrong and all(map(_has_face, sorted((term for term, _ in pairs), key=_top), sorted(faces))):
            return None
    return Fault("face", {"face": wrong[0][1], "sides": wrong[0][0].sides}) if wrong else None


def _wrong_sum(expression: Expression, faces: Sequence[int], total: int) -> Fault | None:
    if any(term.explodes and max(own) >= _top(term) for term, own in deal(expression, faces)):
        return None  # the further dice may not be shown
    readings = list(fair_sums(expression, faces))
    for choice in range(3):
        sums = [sums[min(choice, len(sums) - 1)] for sums in readings]
        low, high = evaluate(expression.tree, zip(sums, sums, strict=True))
        if low <= total <= high or _floored(high, total):
            return None
    expected = evaluate(expression.tree, ((sums[0], sums[0]) for sums in readings))[0]
    return Fault("sum", {"total": total, "expected": expected})


def _floored(expected: int, total: int) -> bool:
    """Damage below zero is written as 0, or by some tables as 1."""
    return total in (0, 1) and expected < total


def _out_of_range(expression: Expression, total: int) -> Fault | None:
    least, greatest = expression.least, expression.greatest
    if expression.allows(total) or (greatest is not None and _floored(greatest, total)):
        return None
    if not expression.scaled and expression.allows(total + expression.modifier):
        return None  # the dice alone, with the modifier still to be added
    for term in expression.terms:
        if term.sides == 20 and not term.keep and expression.allows(total + term.count - 1):
            return None  # one die of a plain 2d20
        if term.sides in (10, 100) and total == 0:
            return None
    return Fault(
        "range",
        {"total": total, "least": "-∞" if least is None else least, "greatest": "∞" if greatest is None else greatest},
    )


def _lone_d20(expression: Expression) -> Term | None:
    d20s = [term for term in expression.terms if term.sides == 20]
    return d20s[0] if len(d20s) == 1 and d20s[0].sign > 0 else None
