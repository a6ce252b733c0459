"""The working between a formula and its total, such as `(2, 5) + 3`: which numbers are faces."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from domain.dice import DASH, DASHES, Expression, parse
from domain.patterns import lazy
from ingest.rolls import words

_FACE = rf"[{DASH}]?\d{{1,6}}+!?"
_FACES = rf"\s{{0,8}}+{_FACE}(?:[\s,;+*|/]{{0,16}}+(?:-> {{0,6}})?{_FACE}){{0,99}}+[\s*]{{0,8}}+"
GROUP = rf"(?:\({_FACES}\)|\[{_FACES}\]|\{{{_FACES}\}})"
_NUMBER = lazy(rf"([{DASH}]?)(\d+)(?!\d| {{0,6}}->)")
_STEP = lazy(
    rf"(?P<joint>\s{{0,6}}+[+{DASH}]| {{0,3}},| и| and)?\s{{0,6}}+"
    rf"(?:(?P<group>{GROUP})|(?P<number>[{DASH}]?\d{{1,6}}+){words.WHOLE})"
    r"(?: ?[(\[][^\W\d][^()\[\]\d\n]{0,20}[)\]](?= {0,3}[+=]))?",
    re.IGNORECASE,
)


class Step(Struct, frozen=True):
    """One step of a working such as `(2, 5) + 3`."""

    numbers: tuple[int, ...]
    bracket: str  # as written, or empty for a bare number
    joint: str  # "+", "-", "," or empty
    end: int


def numbers_in(group: str) -> list[int]:
    return [-int(digits) if dash else int(digits) for dash, digits in _NUMBER.findall(group)]


def read_working(text: str, position: int) -> list[Step]:
    steps: list[Step] = []
    while len(steps) < 40 and (step := _STEP.match(text, position)):
        joint = (step["joint"] or "").strip()
        joint = joint if joint in ("", "+") else "-" if joint in DASHES else ","
        if steps and not joint and not (step["group"] and steps[-1].bracket):
            break
        numbers = numbers_in(step["group"] or step["number"])
        if not numbers:
            break
        if joint == "-" and not step["group"]:
            numbers = [-numbers[0]]
        steps.append(Step(tuple(numbers), step["group"] or "", joint, step.end()))
        position = step.end()
    return steps


def explanations(expression: Expression, steps: Sequence[Step]) -> Iterator[tuple[Expression, tuple[int, ...]]]:
    """Which numbers of a working are faces, and which are bonuses that the formula left out."""
    dice = expression.dice
    grouped = [number for step in steps if step.bracket for number in step.numbers]
    bare = [step.numbers[0] for step in steps if not step.bracket]
    whole_sum = len(steps) == 1 and len(grouped) > dice and "," not in steps[0].bracket
    if grouped and not (whole_sum and re.search(rf"\d\s*[+{DASH}]", steps[0].bracket)):
        if len(grouped) > dice and expression.modifier and sum(grouped[dice:]) == expression.modifier:
            yield expression, tuple(grouped[:dice])
        unwritten = sum(bare) - expression.modifier if bare else 0
        yield _plus(expression, [unwritten]), tuple(grouped)
        if bare:
            yield _plus(expression, bare), tuple(grouped)
        return
    numbers = _signed(steps[0].bracket) if grouped else bare
    listed = 1 + sum(step.joint == "," for step in steps)
    rest = _without(numbers, expression.flats)
    if rest is None and len(numbers) > dice and sum(numbers[dice:]) == expression.modifier:
        rest = numbers[:dice]
    if rest is None:
        if len(numbers) == dice or listed == len(numbers):
            yield expression, tuple(numbers)
        yield _plus(expression, numbers[listed:]), ()
        return
    shown = max(dice, listed)
    if len(rest) >= dice:
        yield _plus(expression, rest[shown:]), tuple(rest[:shown])
    if listed == 1 and (len(rest) < dice or (dice > 1 and expression.allows(rest[0] + expression.modifier))):
        yield _plus(expression, rest[1:]), ()  # the first number is all the dice together


def _signed(group: str) -> list[int]:
    return numbers_in("".join(group.split()))


def _without(numbers: Sequence[int], flats: Sequence[int]) -> list[int] | None:
    """The working less the formula's own flat numbers; null if it does not repeat them."""
    later = list(reversed(numbers[1:]))
    for flat in flats:
        if flat not in later:
            return None
        later.remove(flat)
    rest = [numbers[0], *reversed(later)]
    return rest[:1] + [number for number in rest[1:] if number]


def _plus(expression: Expression, bonuses: Sequence[int]) -> Expression:
    return parse(expression.text + "".join(f"{bonus:+}" for bonus in bonuses if bonus)) or expression
