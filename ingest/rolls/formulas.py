"""Rolls that begin with their formula: where the formula starts and ends, and whether it is one at all."""

import re
from collections.abc import Iterator

import regex
from msgspec.structs import replace

from domain.dice import ANNOTATION, DASH, DASHES, DIE, MAX_LENGTH, fault, parse
from domain.patterns import lazy
from ingest.rolls import words
from ingest.rolls.results import Written, read_results
from ingest.rolls.sighting import Sighting, fairest
from ingest.rolls.working import GROUP, numbers_in

_CHAIN = lazy(rf"(?:[\d()+*/ ,{DASH}]|[dкд](?=\d))*+", re.IGNORECASE)
_ANY_DIE = lazy(r"[dкдDКД][\d%Ff]")
_DIE = lazy(rf"(?<![^\W_])(?<!\w/)(?:{DIE})", re.IGNORECASE)
_FUSED_DIE = lazy(DIE, re.IGNORECASE)
_OPERAND = lazy(rf"(?P<die>{DIE})(?: {{0,3}}(?P<faces>{GROUP}))?|\d{{1,6}}+(?![\d%]|[/:.]\d{{2}})", re.IGNORECASE)
_OPENING = lazy(rf" {{0,3}}(?:[{DASH}](?=[\d(]))?(?:\( {{0,3}}){{0,6}}")
_CLOSING = lazy(rf" {{0,3}}(?:{ANNOTATION}|\))")
_OPERATOR = lazy(rf" {{0,3}}[{DASH}+*×xх/÷](?!>)")
_LEAD = regex.compile(rf"(?r)(?:[\d()+*×/ ]|[{DASH}]|{ANNOTATION}){{1,60}}")
_LEAD_START = lazy(rf"(?<![\w/])(?:\d|[{DASH}]?\()")
_THROWN = lazy(
    rf"(?:(?<!\w)(?:{words.THROW}|{words.DICE})\b(?:[ :(\[\"]{{1,6}}[^\W\d]{{1,14}}){{0,3}}|🎲|##)[ :(\[\"]{{0,6}}$",
    re.IGNORECASE,
)
_PLACE = lazy(r"\b(?:на|в|во|с|со|из|до|от|to|at|on|from|in|клетк\w|cell|square) $", re.IGNORECASE)
_USUAL_SIDES = frozenset({2, 3, 4, 6, 8, 10, 12, 20, 100})
_ADJUSTED = lazy(r"крит|crit|удво|doubl|half|halv|попол|полови|resist|сопрот|bless|благосл|вдохн|inspir", re.I)
_MODIFIED_CHECK = lazy(rf"\b(?:{words.ATTACK}|{words.CHECK}|{words.DAMAGE})\b", re.IGNORECASE)


def rolls_with_formula(text: str) -> Iterator[Sighting]:
    if not _ANY_DIE.search(text):
        return
    floor = position = 0
    # A flattened page fuses a total with the next formula, which then has no word boundary before it.
    while die := (position == floor and _FUSED_DIE.match(text, floor)) or _DIE.search(text, position):
        thrown = bool(_THROWN.search(text, max(floor, die.start() - 70), die.start()))
        sighting = fairest(_readings(text, floor, die.start(), thrown))
        if sighting:
            yield _excused(sighting, text, floor)
            floor = position = sighting.end
        else:
            position = _past(text, die)


def _past(text: str, die: re.Match[str]) -> int:
    """Where to go on after a formula with no result, so that its tail is not read as another."""
    ends = [written.end for written in _formulas(text, die.start(), die.start(), thrown=False)]
    if not ends and (chain := _CHAIN.match(text, die.end())) and len(chain[0]) > MAX_LENGTH // 2:
        return chain.end()
    return max([die.end(), *ends])


def _readings(text: str, floor: int, die: int, thrown: bool) -> Iterator[Sighting]:
    for start in _starts(text, floor, die):
        for written in _formulas(text, start, die, thrown):
            if thrown or not _is_cell(text, written):
                yield from read_results(text, written)


def _starts(text: str, floor: int, die: int) -> list[int]:
    """Where a formula may begin, given its first die: `2*(1d8+3)`, `5 + 1d6`."""
    lead = _LEAD.match(text, max(floor, die - 120), die)
    if not lead or not lead[0].strip():
        return [die]
    starts = [start.start() for start in _LEAD_START.finditer(text, lead.start(), die)][:6]
    # In `Wolf 2 - 1d20` and `Axe -(1d20)` the dash is most likely punctuation.
    dashed = [start for start in starts if any(dash in text[start:die] for dash in DASHES)]
    return [*(start for start in starts if start not in dashed), die, *dashed]


def _formulas(text: str, start: int, die: int, thrown: bool) -> Iterator[Written]:
    """The formula from `start`, and its beginnings that a dash or a bracket may cut from a result."""
    formula, position, depth = "", start, 0
    faces: list[int] = []
    whole: list[tuple[str, tuple[int, ...], int]] = []
    before_long_dash: list[tuple[str, tuple[int, ...], int]] = []
    shorter: list[tuple[str, tuple[int, ...], int]] = []
    while len(formula) <= MAX_LENGTH:
        opening = _OPENING.match(text, position)
        if not opening or not (operand := _OPERAND.match(text, opening.end())):
            break
        depth += opening[0].count("(")
        formula += opening[0] + (operand["die"] or operand[0])
        position = operand.end()
        if operand["faces"]:
            if not faces and not depth and not _OPERATOR.match(text, position):
                # `1d20+1d4 (12, 3)`: the bracket may belong to the whole formula.
                whole = [(formula, (), operand.end("die"))]
                if not _CLOSING.match(text, position):
                    break
            faces += numbers_in(operand["faces"])
        while (closing := _CLOSING.match(text, position)) and (depth or closing[0][-1] != ")"):
            depth -= closing[0][-1] == ")"
            formula, position = formula + closing[0], closing.end()
            if len(formula) > MAX_LENGTH:
                return
        if not depth:
            whole = [(formula, tuple(faces), position)]
        if not (operator := _OPERATOR.match(text, position)):
            break
        if not depth and operator[0][-1] in DASHES and (operator[0][0] == " " or operator[0] == "—"):
            (before_long_dash if operator[0][-1] in "—―" else shorter).extend(whole)
        formula, position = formula + operator[0], operator.end()
    else:
        return
    for candidate, shown, end in dict.fromkeys([*before_long_dash[:2], *whole, *shorter[-2:]]):
        if end > die and (expression := parse(_without_exclamation(candidate))):
            yield Written(expression, shown, start, end, thrown)


def _without_exclamation(formula: str) -> str:
    """Nobody explodes a d20: `d20!` is excitement."""
    return formula.removesuffix("!") if formula.endswith("20!") else formula


def _is_cell(text: str, written: Written) -> bool:
    """Whether `D4` or `К7` is more likely a square of the map, and `2к19` a year."""
    first, expression = text[written.start], written.expression
    if len(expression.terms) > 1 or expression.flats or expression.terms[0].sides in (20, 100):
        return False
    if not first.isalpha():
        return expression.terms[0].sides not in _USUAL_SIDES and text.startswith(("2к1", "2к2"), written.start)
    if first.isupper() or expression.terms[0].sides not in _USUAL_SIDES:
        return not _MODIFIED_CHECK.search(text, max(0, written.start - 9), written.start)
    return bool(_PLACE.search(text, max(0, written.start - 10), written.start))


def _excused(sighting: Sighting, text: str, floor: int) -> Sighting:
    """Keep only the total where the words nearby say that the formula is not the whole of it."""
    roll = sighting.roll
    wrong = fault(roll)
    expression = parse(roll.expression)
    if not wrong or expression is None or roll.total is None:
        return sighting
    before = text[max(floor, sighting.start - 60) : sighting.start].rpartition("\n")[2]
    after = text[sighting.end : sighting.end + 40].partition("\n")[0]
    bare_die = text[sighting.start].isalpha() and not expression.flats and wrong.kind == "range"
    excuse = _ADJUSTED.search(f"{before} {after}") or (bare_die and _MODIFIED_CHECK.search(before))
    adjusted = excuse and wrong.kind != "face" and roll.total <= 2 * (expression.greatest or 0)
    if adjusted or before.rstrip().endswith("+") or _DIE.search(before):
        return replace(sighting, roll=replace(roll, expression="", faces=()))
    return sighting
