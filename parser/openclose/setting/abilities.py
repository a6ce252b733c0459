"""An ability's figures, from the words that follow its name on a sheet."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from domain.cast import Ability
from parser.prose.clauses import Clause
from parser.text import Text

NAMELESS = "?"


@dataclass(slots=True)
class Draft:
    name: str
    listed: bool  # stands under a heading of abilities
    clauses: list[Clause] = field(default_factory=list)

    def has(self, *senses: str) -> bool:
        return any(clause.has(*senses) for clause in self.clauses)


def beside(clause: Clause, sense: str, before: bool = False) -> int | None:
    """The number just after a word of this sense, or just before it."""
    text, step = clause.text, -1 if before else 1
    for at in clause.places(sense):
        for place in range(at + step, at + 5 * step, step):
            word = text.word(place)
            if word.number is not None:
                if before or not text.means(place + 1, *({"damage", "action", "hp"} - {sense})):
                    return word.number
            skippable = (
                "filler" in word.senses
                or (before and sense == "cooldown" and "round" in word.senses)
                or (not before and word.text in (":", "—", "-", "–", "=", "."))
            )
            if not skippable and not (sense in word.senses or word.text in ("дальше", "ед")):
                break
    return None


def ability_of(draft: Draft) -> Ability | None:
    stats: dict[str, Any] = {}
    for clause in draft.clauses:
        for key, value in _stats(clause, draft):
            if value is not None:
                stats.setdefault(key, value)
    telling = stats.keys() & {"cooldown", "concentration", "cost"}
    appearing = sum(len(clause.places("sudden")) for clause in draft.clauses)
    sudden = bool(appearing) and not stats.keys() & {"damage", "heal"}
    if sum(beside(clause, "cooldown") is not None for clause in draft.clauses) > 1:
        return Ability(name=NAMELESS)  # two abilities have run together, so neither's figures can be trusted
    described = (telling and (len(stats) > 1 or draft.has("defence"))) or (draft.listed and stats) or len(stats) > 2
    if not (described or draft.has("ambush") or appearing > 1):
        return None
    if not draft.name and not {"cooldown", "cost"} <= stats.keys():
        return None
    stats["kind"] = _kind(draft, stats, sudden)
    return Ability(name=draft.name[:1].upper() + draft.name[1:] or NAMELESS, **stats)


def _kind(draft: Draft, stats: Collection[str], sudden: bool) -> str:
    if "heal" in stats:
        return "heal"
    if draft.has("defence") and ("damage" not in stats or not draft.has("strike")):
        return "defence"
    if "damage" in stats:
        return "attack"
    leaps = sudden or "sudden" in Text(draft.name, draft.clauses[0].text.vocabulary)
    if draft.has("move") or (leaps and "range" in stats and not draft.has("ambush")):
        return "move"
    return "ambush" if sudden else "other"


def _stats(clause: Clause, draft: Draft) -> Iterator[tuple[str, Any]]:
    text = clause.text
    if clause.has("heal") or any(text.words[at].sign > 0 and text.means(at + 1, "hp") for at, _ in clause.numbers()):
        yield "heal", _first_number(clause, "cell", "action")
    yield "damage", _figure(clause, "damage")
    if clause.has("core", "shoot", "change") and not clause.has("heal") and not draft.has("damage"):
        yield "damage", _first_number(clause, "cell", "action", "measure", "round", "times")
    yield "cooldown", 0 if clause.denies("cooldown") else _figure(clause, "cooldown")
    yield from _extent(clause, draft)
    yield "cost", _cost(clause)
    yield "concentration", _concentration(clause)


def _first_number(clause: Clause, *other_units: str) -> int | None:
    return next((number for at, number in clause.numbers() if not clause.text.means(at + 1, *other_units)), None)


def _figure(clause: Clause, sense: str) -> int | None:
    after, before = beside(clause, sense), beside(clause, sense, before=True)
    return before if after is None or (before is not None and sense == "damage") else after


def _extent(clause: Clause, draft: Draft) -> Iterator[tuple[str, int | None]]:
    if clause.has("radius"):
        yield "area" if draft.has("area", "range") else "range", _figure(clause, "radius")
    elif clause.has("area") and clause.has("cell", "touch") and not clause.has("range"):
        cells = beside(clause, "cell", before=True)
        yield "area", 0 if cells in (None, 1) and clause.has("touch") else cells
    elif (size := beside(clause, "area")) is not None:
        yield "area", size
    elif clause.has("touch"):
        yield "range", 0
    else:
        yield "range", beside(clause, "range")
        yield "range", beside(clause, "cell", before=True)


def _cost(clause: Clause) -> int | None:
    if clause.has("both", "free"):
        return 2 if clause.has("both") else 0
    for cost in (beside(clause, "action", before=True), beside(clause, "cost")):
        if cost is not None:
            return min(cost, 2)
    return 1 if clause.has("action") and (len(clause.span) == 1 or clause.has("cost", "use")) else None


def _concentration(clause: Clause) -> str | None:
    if clause.denies("concentration") or (clause.has("concentration") and clause.has("not")):
        return "none"
    if clause.has("partial", "full") and (clause.text.any("concentration") or len(clause.span) <= 2):
        return "partial" if clause.has("partial") else "full"
    return "none" if clause.text.means(clause.span.start - 2, "concentration") and clause.has("none", "not") else None
