"""The initiative tracker's own messages."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from parser.avrae.figures import Figure
from parser.avrae.lines import Line


class News(Enum):
    BEGAN = auto()
    ENDED = auto()
    ADDED = auto()
    REMOVED = auto()
    RENAMED = auto()
    REGROUPED = auto()
    INITIATIVE_SET = auto()
    HP_SET = auto()
    EFFECT_ADDED = auto()
    EFFECT_REMOVED = auto()
    TURN = auto()
    SUMMARY = auto()


@dataclass(slots=True, eq=False)
class Notice:
    line: Line
    news: News
    name: str = ""
    other: str = ""  # a group, a new name or an effect
    number: int | None = None  # initiative, or HP
    round: int = 0
    figures: list[Figure] = field(default_factory=list)  # of a turn's status block, or of the summary
    effects: list[tuple[str, str]] = field(default_factory=list)  # in the status block: on whom, and which
    places: dict[str, int] = field(default_factory=dict)  # the summary's initiative for each name


_NAME = r"(?P<name>.{1,100}?)"
_OTHER = r"(?P<other>.{1,100}?)"
_NUMBER = r"(?P<number>-?\d{1,6})"
_IN_GROUP = rf"(?: as part of group {_OTHER})?"
_ROUND = r"\(round (?P<round>\d{1,5})\)"
_SHAPES = {
    news: re.compile(f"(?:(?:✅|:white_check_mark:) )?(?:{shape})")
    for news, shape in {
        News.BEGAN: r"Everyone roll for initiative!",
        News.ENDED: r"Combat ended\.|OK, ending\.\.\.",
        News.TURN: rf"Initiative {_NUMBER} {_ROUND}: {_NAME}(?: \(<?@.*\))?",
        News.SUMMARY: rf"[^:]{{1,100}}: {_NUMBER} {_ROUND}",
        News.ADDED: rf"{_NAME} was added to combat with initiative (?:[^=]*= )?{_NUMBER}{_IN_GROUP}\.",
        News.REMOVED: rf"{_NAME} (?:automatically )?removed from combat\.",
        News.RENAMED: rf"{_NAME}'s name set to {_OTHER}\.",
        News.REGROUPED: rf"{_NAME} (?:added to group {_OTHER}|removed from all groups)\.",
        News.INITIATIVE_SET: rf"{_NAME}'s initiative set to {_NUMBER} \(was .*\)\.",
        News.HP_SET: rf"{_NAME}'s HP set to {_NUMBER} \(was .*\)\.",
        News.EFFECT_ADDED: rf"Added effect {_OTHER} to {_NAME}\.",
        News.EFFECT_REMOVED: rf"Effect {_OTHER} removed from {_NAME}\.",
    }.items()
}
_CLUE = re.compile(r"nitiative|[Cc]ombat|ending|\(round | set to |group|ffect ")
SUMMARY_ROW = re.compile(rf"(?:# )?(?:{_NUMBER}:|-) (?P<rest>.+)")


def notice_in(line: Line) -> Notice | None:
    if not _CLUE.search(line.text):
        return None
    for news, shape in _SHAPES.items():
        if found := shape.fullmatch(line.text):
            parts = found.groupdict()
            number = int(parts["number"]) if parts.get("number") else None
            return Notice(
                line, news, parts.get("name") or "", parts.get("other") or "", number, int(parts.get("round", 0))
            )
    return None
