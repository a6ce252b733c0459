"""The lines in an embed's fields: a roll to hit, a save, damage, healing, an effect."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from parser.avrae.lines import Line


class Sort(Enum):
    TO_HIT = auto()
    MISS = auto()
    DAMAGE = auto()
    HEALING = auto()
    TEMP_HP = auto()
    SAVE = auto()  # or a check: the target rolls
    EFFECT = auto()
    EFFECT_ENDED = auto()
    ROLL = auto()  # with no label: a check, a death save, initiative
    TALLY = auto()
    ASIDE = auto()  # belongs to the field and changes nothing


AMOUNTS = (Sort.DAMAGE, Sort.HEALING, Sort.TEMP_HP)  # each has a line in the footer


@dataclass(frozen=True, slots=True, eq=False)
class Result:
    line: Line
    sort: Sort
    value: str
    target: str = ""  # the field's name; empty in `Meta` and where nobody was targeted

    @property
    def total(self) -> int | None:
        found = _TOTAL.search(self.value)
        return int(found[1]) if found else None

    @property
    def change(self) -> int:
        """What it does to HP. The bot writes healing as negative damage, and an alias may not."""
        total = self.total or 0
        return abs(total) if self.sort is Sort.HEALING else -total if self.sort is Sort.DAMAGE else 0

    @property
    def critical(self) -> bool:
        return "CRIT" in self.line.text


_TOTAL = re.compile(r"(?:^|= )(-?\d{1,9})(?:;[^=]*)?$")
_LABELS = {
    Sort.TO_HIT: r"To Hit(?: \(AC \d+\))?",
    Sort.DAMAGE: r"Damage(?: \(CRIT!\))?",
    Sort.HEALING: r"Healing(?: \(CRIT!\))?",
    Sort.TEMP_HP: r"THP|Temp HP",
    Sort.SAVE: r"[A-Z][A-Za-z ]{1,20} (?:Save|Check|Contest)(?: \(.{1,100}\))?",
    Sort.EFFECT: r"Effect",
    Sort.EFFECT_ENDED: r"Removed Effect",
    Sort.ASIDE: r"Total Damage|Concentration|(?:Check )?DC|Damage (?:Type|Change)",
}
_LABELLED = re.compile("(?:" + "|".join(f"(?P<{sort.name}>{label})" for sort, label in _LABELS.items()) + "): ")
_BARE_ROLL = re.compile(r"\d{0,3}d\d{1,3}\S{0,20} \([^=]*= -?\d{1,9}(?:; \w+!)?")
_TALLY = re.compile(r"F ([◉〇]{3}) \| ([◉〇]{3}) S")
_SERIES = re.compile(r"(?:Attack|Iteration) \d{1,2}|[A-Z]{3} Save")
# Aliases make the label a field's name, with the roll below it.
_HEADINGS = {"Damage": Sort.DAMAGE, "Damage Roll": Sort.DAMAGE, "Healing": Sort.HEALING, "Healing Roll": Sort.HEALING}


def result_in(line: Line, above: str, target: str) -> Result | None:
    text = line.text
    if labelled := _LABELLED.match(text):
        return Result(line, Sort[labelled.lastgroup or ""], text[labelled.end() :], target)
    if text == "Miss!":
        return Result(line, Sort.MISS, "", target)
    if _BARE_ROLL.fullmatch(text):
        return Result(line, _HEADINGS.get(above.rstrip(":"), Sort.ROLL), text, target)
    if _TALLY.fullmatch(text):
        return Result(line, Sort.TALLY, text)
    return Result(line, Sort.ASIDE, text, target) if _SERIES.fullmatch(text) else None


def tally_in(result: Result) -> tuple[int, int]:
    """Successes and failures."""
    failures, successes = result.value.split("|")
    return successes.count("◉"), failures.count("◉")
