"""What follows a formula: the faces, the working and the total."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from domain.dice import DASH, DASHES, Expression, fault, parse
from domain.posts import Roll
from ingest.rolls import words
from ingest.rolls.sighting import Sighting

_FACE = rf"[{DASH}]?\d{{1,6}}+!?"
_FACES = rf"\s{{0,8}}+{_FACE}(?:[\s,;+*|/]{{0,16}}+(?:-> {{0,6}})?{_FACE}){{0,99}}+[\s*]{{0,8}}+"
GROUP = rf"(?:\({_FACES}\)|\[{_FACES}\]|\{{{_FACES}\}})"
_NUMBER = re.compile(rf"([{DASH}]?)(\d+)(?!\d| {{0,6}}->)")
_DECORATION = r"[ *_✨🎲💥🎯]{0,8}+"

_LINK = re.compile(
    r"(?:[)\]\"»]|##)?"
    r"(?:(?P<aside>(?: {1,3}\(?[^\W\d]{1,16}+\)?){1,4}?)(?= {0,3}[:=→⇒(\[—]))??"
    rf"(?:(?P<worded>[ ,.:…{DASH}]{{0,5}}+\n?(?:d\d{{1,3}} )?(?:(?:and|и) )?{words.CAME_UP}\b(?: an?\b)?[ :=]{{0,6}}+)"
    rf"| {{0,5}}+(?:(?P<equals>{words.ARROW}|=)|(?P<colon>:)|(?P<dash>[{DASH}](?= )|—))"
    rf"|(?P<space> {{0,5}}+))"
    rf"(?:\s{{1,6}}+(?={GROUP}))?{_DECORATION}(?=[{DASH}]?\d|{GROUP})",
    re.IGNORECASE,
)
_NOT_A_LABEL = re.compile(
    r"\b(?:ac|dc|hp|vs|range|reach|cost|weight|uses|level|avg|average|max|min|кд|кб|сл|хп|против|дальность"
    r"|перезарядка|цена|вес|уровень|в среднем|среднее|максимум|минимум)\b",
    re.IGNORECASE,
)
_ITEM = re.compile(
    rf"(?P<joint>\s{{0,6}}+[+{DASH}]| {{0,3}},| и| and)?\s{{0,6}}+"
    rf"(?:(?P<group>{GROUP})|(?P<number>[{DASH}]?\d{{1,6}}+){words.WHOLE})"
    r"(?: ?[(\[][^\W\d][^()\[\]\d\n]{0,20}[)\]](?= {0,3}[+=]))?",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    rf"(?:(?P<word>[ ,.:;(]{{0,6}}+\s{{0,6}}+{words.TOTAL}\b[ :={DASH}]{{0,6}}?)"
    rf"|\s{{0,12}}+(?:(?P<arrow>{words.ARROW})|=))"
    rf"{_DECORATION}\[?(?P<total>[{DASH}]?\d{{1,6}}?)(?:(?P<fused>(?=[1-9][dкд]\d))|{words.WHOLE})"
    r"(?:(?<=\d)(?(word)\)|\]))?",
    re.IGNORECASE,
)
_FUSED = re.compile(r"(\d{1,4})[1-9][dкд]\d", re.IGNORECASE)
_AFTER_TOTAL = re.compile(rf"[ .]{{0,5}}({GROUP})")
_BAND = re.compile(rf"[{DASH}]\d")
_CLAUSE_END = re.compile(r" {0,4}(?:$|[\n,.;!)]|\d{0,2}[dкд]\d|[A-ZА-ЯЁ])")


class Written(Struct, frozen=True):
    """A formula where it stands in a text."""

    expression: Expression
    faces: tuple[int, ...]  # shown inside it, as in `1d20 (12) + 5`
    start: int
    end: int
    thrown: bool  # a word for rolling comes just before it


class _Item(Struct, frozen=True):
    """One step of a working such as `(2, 5) + 3`."""

    numbers: tuple[int, ...]
    bracket: str  # as written, or empty for a bare number
    joint: str  # "+", "-", "," or empty
    end: int


def numbers_in(group: str) -> list[int]:
    return [-int(digits) if dash else int(digits) for dash, digits in _NUMBER.findall(group)]


def read_results(text: str, written: Written) -> Iterator[Sighting]:
    """The readings of whatever result follows the formula, the likeliest first."""
    if written.faces:
        total = _TOTAL.match(text, written.end)
        if total:
            yield _sighting(written, _value(total), written.faces, total.end())
        if not total or total["arrow"]:
            yield _sighting(written, _implied_total(written.expression, written.faces), written.faces, written.end)
        return
    link = _LINK.match(text, written.end)
    if link is None:
        if (total := _TOTAL.match(text, written.end)) and (total["word"] or "\n" in total[0]):
            yield _sighting(written, _value(total), (), total.end())
        return
    label = (link["aside"] or "").strip(" ()")
    if _NOT_A_LABEL.search(label):
        return
    if link["equals"] and (fused := _FUSED.match(text, link.end())):
        yield _sighting(written, int(fused[1]), (), fused.end(1))
        return
    items = _working(text, link.end())
    if not items:
        return
    readings = list(_with_total(text, written, items)) or list(_without_total(text, written, link, items))
    for reading in readings:
        # Words in between may change the roll, so they never lead to an accusation.
        if not label:
            yield reading
        elif fault(reading.roll) is None:
            roll = reading.roll
            labelled = Roll(expression=roll.expression, total=roll.total, faces=roll.faces, label=label)
            yield Sighting(labelled, reading.start, reading.end, reading.needs_company)


def _working(text: str, position: int) -> list[_Item]:
    items: list[_Item] = []
    while len(items) < 40 and (item := _ITEM.match(text, position)):
        joint = (item["joint"] or "").strip()
        joint = joint if joint in ("", "+") else "-" if joint in DASHES else ","
        if items and not joint and not (item["group"] and items[-1].bracket):
            break
        numbers = numbers_in(item["group"] or item["number"])
        if not numbers:
            break
        if joint == "-" and not item["group"]:
            numbers = [-numbers[0]]
        items.append(_Item(tuple(numbers), item["group"] or "", joint, item.end()))
        position = item.end()
    return items


def _with_total(text: str, written: Written, items: Sequence[_Item]) -> Iterator[Sighting]:
    total = _TOTAL.match(text, items[-1].end)
    if total is None:
        return
    for expression, faces in _explanations(written.expression, items):
        yield _sighting(written, _value(total), faces, total.end(), expression)
    # In `1d8 = 5, всего 20` and `d20: 17 → 8 урона` the later number is another matter.
    lone = len(items) == 1 and len(items[0].numbers) == 1
    if lone and (total["arrow"] or (total["word"] and "total" not in total["word"].lower())):
        yield _sighting(written, items[0].numbers[0], (), items[0].end)


def _without_total(text: str, written: Written, link: re.Match[str], items: Sequence[_Item]) -> Iterator[Sighting]:
    expression, first = written.expression, items[0]
    listed = [item for item in items[: expression.dice] if item is first or item.joint == ","]
    added = len(items) > 1 and all(item.joint == "+" for item in items[1:])
    if len(first.numbers) > 1 or len(listed) == expression.dice > 1 or (added and link["space"] is None):
        used = items if added else listed
        for explained, faces in _explanations(expression, used):
            total = _implied_total(explained, faces)
            sighting = _sighting(written, total, faces, used[-1].end, explained)
            if faces and fault(sighting.roll) is None:
                yield sighting
                return
        if len(first.numbers) > 1:
            if len(first.numbers) == expression.dice:
                yield _sighting(written, None, first.numbers, first.end)
            return
    total = first.numbers[0]
    if _BAND.match(text, first.end) or not _is_result(text, written, link, first):
        return
    if after := _AFTER_TOTAL.match(text, first.end):
        shown = _Item(tuple(numbers_in(after[1])), after[1], "", after.end())
        for explained, faces in _explanations(expression, [shown]):
            if faces and explained.total_of(faces) == total:
                yield _sighting(written, total, faces, after.end(), explained)
    on_a_sheet = first.bracket.startswith("(") and link["space"] is not None and is_average(expression, total)
    lone_die = bool(first.bracket) and expression.dice == 1 and not expression.flats and not expression.scaled
    sighting = _sighting(written, total, (total,) if lone_die else (), first.end)
    yield Sighting(sighting.roll, sighting.start, sighting.end, on_a_sheet and not written.thrown)


def _is_result(text: str, written: Written, link: re.Match[str], item: _Item) -> bool:
    """The looser the link between a formula and a number, the more the number must look like its result."""
    expression, number = written.expression, item.numbers[0]
    if link["equals"] or link["worded"]:
        return True
    is_d20 = any(term.sides == 20 for term in expression.terms)
    if not expression.allows(number):
        return bool(link["colon"] or item.bracket or link["dash"]) and (written.thrown or is_d20) and number > 0
    if link["colon"] or item.bracket or written.thrown:
        return True
    if link["dash"]:
        # `1d8 - 1` on a sheet is a penalty.
        return link["dash"] in "—―" or bool(expression.flats) or number > 5
    return bool(link["space"]) and bool(_CLAUSE_END.match(text, item.end))


def is_average(expression: Expression, total: int) -> bool:
    """Stat blocks print the average beside their damage dice."""
    if expression.least is None or expression.greatest is None or expression.terms[0].sides in (20, 100):
        return False
    return total == (expression.least + expression.greatest) // 2


def _explanations(expression: Expression, items: Sequence[_Item]) -> Iterator[tuple[Expression, tuple[int, ...]]]:
    """Which numbers of a working are faces, and which are bonuses that the formula left out."""
    dice = expression.dice
    grouped = [number for item in items if item.bracket for number in item.numbers]
    bare = [item.numbers[0] for item in items if not item.bracket]
    whole_sum = len(items) == 1 and len(grouped) > dice and "," not in items[0].bracket
    if grouped and not (whole_sum and re.search(rf"\d\s*[+{DASH}]", items[0].bracket)):
        if len(grouped) > dice and expression.modifier and sum(grouped[dice:]) == expression.modifier:
            yield expression, tuple(grouped[:dice])
        unwritten = sum(bare) - expression.modifier if bare else 0
        yield _plus(expression, [unwritten]), tuple(grouped)
        if bare:
            yield _plus(expression, bare), tuple(grouped)
        return
    numbers = _signed(items[0].bracket) if grouped else bare
    listed = 1 + sum(item.joint == "," for item in items)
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


def _implied_total(expression: Expression, faces: Sequence[int]) -> int | None:
    several_d20 = any(term.sides == 20 and term.kept > 1 for term in expression.terms)
    return None if several_d20 else expression.total_of(faces)


def _value(total: re.Match[str]) -> int:
    return numbers_in(total["total"])[0]


def _sighting(
    written: Written, total: int | None, faces: tuple[int, ...], end: int, expression: Expression | None = None
) -> Sighting:
    return Sighting(
        Roll(expression=(expression or written.expression).text, total=total, faces=faces), written.start, end
    )
