"""What follows a formula: the faces, the working and the total."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from domain.dice import DASH, Expression, fault
from domain.patterns import lazy
from domain.posts import Roll
from ingest.rolls import words
from ingest.rolls.sighting import Sighting
from ingest.rolls.working import GROUP, Step, explanations, numbers_in, read_working

_DECORATION = r"[ *_✨🎲💥🎯]{0,8}+"

_LINK = lazy(
    r"(?:[)\]\"»]|##)?"
    r"(?: (?:vs\.?|против) (?:[^\W\d]{2} ?)?\d{1,2}(?= ?[:→⇒]))?"
    r"(?:(?P<aside>(?: {1,3}\(?[^\W\d]{1,16}+\)?){1,4}?)(?= {0,3}[:=→⇒(\[—]))??"
    rf"(?:(?P<worded>[ ,.:…{DASH}]{{0,5}}+\n?(?:d\d{{1,3}} )?(?:(?:and|и) )?{words.CAME_UP}\b(?: an?\b)?[ :=]{{0,6}}+)"
    rf"| {{0,5}}+(?:(?P<equals>{words.ARROW}|=)|(?P<colon>:)|(?P<dash>[{DASH}](?= )|—))"
    rf"|(?P<space> {{0,5}}+))"
    rf"(?:\s{{1,6}}+(?={GROUP}))?{_DECORATION}(?=[{DASH}]?\d|{GROUP})",
    re.IGNORECASE,
)
_NOT_A_LABEL = lazy(
    r"\b(?:ac|dc|hp|vs|range|reach|cost|weight|uses|level|avg|average|max|min|кд|кб|сл|хп|против|дальность"
    r"|перезарядка|цена|вес|уровень|в среднем|среднее|максимум|минимум)\b",
    re.IGNORECASE,
)
_TOTAL = lazy(
    rf"(?:(?P<word>[ ,.:;(]{{0,6}}+\s{{0,6}}+{words.TOTAL}\b[ :={DASH}]{{0,6}}?)"
    rf"|\s{{0,12}}+(?:(?P<arrow>{words.ARROW})|=))"
    rf"{_DECORATION}\[?(?P<total>[{DASH}]?\d{{1,6}}?)(?:(?P<fused>(?=[1-9][dкд]\d))|{words.WHOLE})"
    r"(?:(?<=\d)(?(word)\)|\]))?",
    re.IGNORECASE,
)
_FUSED = lazy(r"(\d{1,4})[1-9][dкд]\d", re.IGNORECASE)
_AFTER_TOTAL = lazy(rf"[ .]{{0,5}}({GROUP})")
_BOT_COMMAND = lazy(r"!r(?:oll)? $")
_ROW_OF_FACES = lazy(r"(?: \d{1,3}\b){2,100}")
_BAND = lazy(rf"[{DASH}]\d")
_CLAUSE_END = lazy(r" {0,4}(?:$|[\n,.;!)]|\d{0,2}[dкд]\d|[A-ZА-ЯЁ])")


class Written(Struct, frozen=True):
    """A formula where it stands in a text."""

    expression: Expression
    faces: tuple[int, ...]  # shown inside it, as in `1d20 (12) + 5`
    start: int
    end: int
    thrown: bool  # a word for rolling comes just before it


def read_results(text: str, written: Written) -> Iterator[Sighting]:
    """The readings of whatever result follows the formula, the likeliest first."""
    if written.faces:
        total = _TOTAL.match(text, written.end)
        if total:
            yield _sighting(written, _value(total), written.faces, total.end())
        inside_brackets = text[written.start - 1 : written.start] == "(" and text.startswith(")", written.end)
        if (not total or total["arrow"]) and not inside_brackets:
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
    steps = read_working(text, link.end())
    if not steps:
        return
    readings = list(_with_total(text, written, steps)) or list(_without_total(text, written, link, steps))
    for reading in readings:
        # Words in between may change the roll, so they never lead to an accusation.
        if not label:
            yield reading
        elif fault(reading.roll) is None:
            roll = reading.roll
            labelled = Roll(expression=roll.expression, total=roll.total, faces=roll.faces, label=label)
            yield Sighting(labelled, reading.start, reading.end, reading.needs_company)


def _with_total(text: str, written: Written, steps: Sequence[Step]) -> Iterator[Sighting]:
    total = _TOTAL.match(text, steps[-1].end)
    if total is None:
        return
    first, pair = steps[0], written.expression.terms[0]
    if (
        (pair.sides, pair.kept) == (20, 2)
        and len(first.numbers) == 2
        and steps[1:]
        and steps[1].numbers[0] in first.numbers
    ):
        # `2d20 = [4, 14], 14+3 = 17`: the player keeps one die by hand, and the sum is of that die alone.
        yield _sighting(written, None, first.numbers, first.end)
        return
    if len(steps) == written.expression.dice > 1 and all(
        step.joint == "," and len(step.numbers) == 1 for step in steps[1:]
    ):
        yield _sighting(written, _value(total), tuple(step.numbers[0] for step in steps), total.end())
        return
    for expression, faces in explanations(written.expression, steps):
        yield _sighting(written, _value(total), faces, total.end(), expression)
    # In `1d8 = 5, всего 20` and `d20: 17 → 8 урона` the later number is another matter.
    lone = len(steps) == 1 and len(steps[0].numbers) == 1
    if lone and (total["arrow"] or (total["word"] and "total" not in total["word"].lower())):
        yield _sighting(written, steps[0].numbers[0], (), steps[0].end)


def _without_total(text: str, written: Written, link: re.Match[str], steps: Sequence[Step]) -> Iterator[Sighting]:
    expression, first = written.expression, steps[0]
    listed = [step for step in steps[: expression.dice] if step is first or step.joint == ","]
    added = len(steps) > 1 and all(step.joint == "+" for step in steps[1:])
    if len(first.numbers) > 1 or len(listed) == expression.dice > 1 or (added and link["space"] is None):
        used = steps if added else listed
        for explained, faces in explanations(expression, used):
            total = _implied_total(explained, faces)
            sighting = _sighting(written, total, faces, used[-1].end, explained)
            if faces and fault(sighting.roll) is None:
                yield sighting
                return
        if len(first.numbers) > 1:
            if len(first.numbers) == expression.dice and not expression.flats:
                yield _sighting(written, None, first.numbers, first.end)
            return
    if (row := _ROW_OF_FACES.match(text, first.end)) and len(row[0].split()) == expression.dice - 1:
        # `4d10: 8 7 2 9` is a pool of dice, and its first face is no total.
        pool = _sighting(written, None, (first.numbers[0], *map(int, row[0].split())), row.end())
        if fault(pool.roll) is None:
            yield pool
            return
    total = first.numbers[0]
    if _BAND.match(text, first.end) or not _is_result(text, written, link, first):
        return
    if after := _AFTER_TOTAL.match(text, first.end):
        shown = Step(tuple(numbers_in(after[1])), after[1], "", after.end())
        for explained, faces in explanations(expression, [shown]):
            if faces and explained.total_of(faces) == total:
                yield _sighting(written, total, faces, after.end(), explained)
    on_a_sheet = first.bracket.startswith("(") and link["space"] is not None and is_average(expression, total)
    lone_die = bool(first.bracket) and expression.dice == 1 and not expression.flats and not expression.scaled
    sighting = _sighting(written, total, (total,) if lone_die else (), first.end)
    yield Sighting(sighting.roll, sighting.start, sighting.end, on_a_sheet and not written.thrown)


def _is_result(text: str, written: Written, link: re.Match[str], step: Step) -> bool:
    """The looser the link between a formula and a number, the more the number must look like its result."""
    expression, number = written.expression, step.numbers[0]
    if link["equals"] or link["worded"]:
        return True
    if _BOT_COMMAND.search(text, max(0, written.start - 8), written.start):
        return False  # what follows is the player's comment
    is_d20 = any(term.sides == 20 for term in expression.terms)
    if not expression.allows(number):
        return bool(link["colon"] or step.bracket or link["dash"]) and (written.thrown or is_d20) and number > 0
    if link["colon"] or step.bracket or written.thrown:
        return True
    if link["dash"]:
        # `1d8 - 1` on a sheet is a penalty.
        return link["dash"] in "—―" or bool(expression.flats) or number > 5
    return bool(link["space"]) and bool(_CLAUSE_END.match(text, step.end))


def is_average(expression: Expression, total: int) -> bool:
    """Stat blocks print the average beside their damage dice."""
    if expression.least is None or expression.greatest is None or expression.terms[0].sides in (20, 100):
        return False
    return total == (expression.least + expression.greatest) // 2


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
