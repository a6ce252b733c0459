"""What the bot says of someone's HP: in a footer, in a status block, or in the summary."""

import re
from dataclasses import dataclass

from parser.avrae.lines import Line

_N = r"\d{1,6}"
_HEALTH = (
    rf"<(?:(?P<hp>-?{_N})(?:/(?P<max>{_N}))?(?: HP)?(?:, (?P<temp>{_N}) temp)?"
    r"|(?P<word>Healthy|Injured|Bloodied|Critical|Dead|Very Dead|None))>"
)
_FIGURE = re.compile(rf"(?P<name>[^<>]{{1,100}}?)(?P<colon>:)? {_HEALTH}(?P<rest>.*)")
_OWN_FIGURE = re.compile(rf"(?P<name>[^<>:]{{1,100}})(?P<colon>:) (?P<hp>{_N})/(?P<max>{_N})(?P<rest>(?: \(.*)?)")
_TEMP = re.compile(rf" \(\+({_N}) temp\)")
_AC = re.compile(r"\(AC (\d{1,2})\b")
_CHANGE = re.compile(rf"(?:[(,] ?(?=[+-])|= )([+-]?{_N})(?: HP)?(?=,|\)(?!\)))|\((-{_N}) temp")
_ALIAS_CHANGE = re.compile(rf" ([+-])\(({_N})\)")
_OVERFLOW = re.compile(rf"({_N}) overflow")


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    line: Line
    name: str
    in_footer: bool  # it follows a change; a status block or a summary only restates
    hp: int | None = None  # a monster's goes below 0
    max_hp: int | None = None
    temp_hp: int = 0
    word: str = ""  # in place of hidden HP; `None` for a placeholder such as a map
    ac: int | None = None
    change: int | None = None  # as the footer itself gives it, temporary HP and overflow included


def figure_in(line: Line, text: str) -> Figure | None:
    found = _FIGURE.fullmatch(text) if "<" in text else None
    return _figure(line, found) if found else None


def own_figure_in(line: Line) -> Figure | None:
    """`!g hp` answers without angle brackets, as a counter does: only a combatant's name tells them apart."""
    found = _OWN_FIGURE.fullmatch(line.text)
    return _figure(line, found) if found else None


def _figure(line: Line, found: re.Match[str]) -> Figure:
    parts, rest = found.groupdict(), found["rest"]
    # Before 2023 temporary HP stood after the bracket, where a change stands now.
    old_temp = None if parts.get("temp") else _TEMP.match(rest)
    ac = _AC.search(rest)
    return Figure(
        line,
        found["name"],
        in_footer=bool(found["colon"]),
        hp=int(found["hp"]) if found["hp"] else None,
        max_hp=int(found["max"] or 0) or None,
        temp_hp=int(old_temp[1] if old_temp else parts.get("temp") or 0),
        word=parts.get("word") or "",
        ac=int(ac[1]) if ac else None,
        change=_change(rest[old_temp.end() :] if old_temp else rest) if found["colon"] else None,
    )


def _change(text: str) -> int | None:
    if by_alias := _ALIAS_CHANGE.match(text):
        return int(by_alias[1] + by_alias[2])
    parts = [int(hp or temp) for hp, temp in _CHANGE.findall(text)] + [-int(part) for part in _OVERFLOW.findall(text)]
    return sum(parts) if parts else None
