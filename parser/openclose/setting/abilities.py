"""An ability's figures, from the words that follow its name on a sheet."""

from collections.abc import Iterator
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
    if not (
        (telling and (len(stats) > 1 or draft.has("defence")))
        or (draft.listed and stats)
        or len(stats) > 2
        or draft.has("ambush")
        or appearing > 1
    ):
        return None
    if not draft.name and not {"cooldown", "cost"} <= stats.keys():
        return None
    name = Text(draft.name, draft.clauses[0].text.vocabulary)
    if "heal" in stats:
        kind = "heal"
    elif draft.has("defence") and ("damage" not in stats or not draft.has("strike")):
        kind = "defence"
    elif "damage" in stats:
        kind = "attack"
    elif draft.has("move") or ((sudden or "sudden" in name) and "range" in stats and not draft.has("ambush")):
        kind = "move"
    else:
        kind = "ambush" if sudden else "other"
    return Ability(name=draft.name[:1].upper() + draft.name[1:] or NAMELESS, **{"kind": kind, **stats})


def _stats(clause: Clause, draft: Draft) -> Iterator[tuple[str, Any]]:
    def figure(sense: str) -> int | None:
        after, before = beside(clause, sense), beside(clause, sense, before=True)
        return before if after is None or (before is not None and sense in ("damage", "action", "hp")) else after

    text = clause.text
    adds = any(text.words[at].sign > 0 and text.means(at + 1, "hp") for at, _ in clause.numbers())
    if clause.has("heal") or adds:
        yield "heal", next((n for at, n in clause.numbers() if not text.means(at + 1, "cell", "action")), None)
    yield "damage", figure("damage")
    if clause.has("core", "shoot", "change") and not clause.has("heal") and not draft.has("damage"):
        bare = (
            n for at, n in clause.numbers() if not text.means(at + 1, "cell", "action", "measure", "round", "times")
        )
        yield "damage", next(bare, None)
    yield "cooldown", 0 if clause.denies("cooldown") else figure("cooldown")
    if clause.has("radius"):
        yield "area" if draft.has("area") or draft.has("range") else "range", figure("radius")
    elif clause.has("area") and clause.has("cell", "touch") and not clause.has("range"):
        cells = beside(clause, "cell", before=True)
        yield "area", 0 if cells in (None, 1) and clause.has("touch") else cells
    elif clause.has("area") and (size := beside(clause, "area")) is not None:
        yield "area", size
    elif clause.has("touch"):
        yield "range", 0
    else:
        yield "range", beside(clause, "range")
        yield "range", beside(clause, "cell", before=True)
    cost = 2 if clause.has("both") else 0 if clause.has("free") else beside(clause, "action", before=True)
    cost = beside(clause, "cost") if cost is None else cost
    yield (
        "cost",
        1
        if cost is None and clause.has("action") and (len(clause.span) == 1 or clause.has("cost", "use"))
        else min(cost, 2)
        if cost
        else cost,
    )
    label = clause.passage.text.any("concentration")
    if clause.denies("concentration") or (clause.has("concentration") and clause.has("not")):
        yield "concentration", "none"
    elif clause.has("partial", "full") and (label or len(clause.span) <= 2):
        yield "concentration", "partial" if clause.has("partial") else "full"
    elif text.means(clause.span.start - 2, "concentration") and clause.has("none", "not"):
        yield "concentration", "none"
