"""Character sheets: HP, passives, and abilities with their figures."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from domain.cast import Ability
from domain.events import Perk
from parser.prose.clauses import Clause, Voice
from parser.prose.passages import Passage
from parser.text import Text

PERKS = {"reflexes": Perk.REFLEXES, "endurance": Perk.ENDURANCE, "revenant": Perk.REVENANT}
_LABELS = ("abilities", "passive", "field", "name-field", "sheet", "hp")
_STATS = ("damage", "range", "radius", "cooldown", "concentration", "cost", "action", "partial", "full", "free", "cell")
_SEPARATORS = (":", "—", "-", "–", "(", "|", "[")
_LONGEST_NAME = 4
NAMELESS = "?"


@dataclass(slots=True)
class Sheet:
    hp: int | None = None
    actions: int | None = None
    speed: int | None = None
    abilities: list[Ability] = field(default_factory=list)
    perks: set[Perk] = field(default_factory=set)
    complete: bool = False  # it lists what the character can do, so what it lacks, they lack
    sudden: bool = False  # something in it may let them appear suddenly


@dataclass(slots=True)
class _Draft:
    name: str
    listed: bool  # stands under a heading of abilities
    clauses: list[Clause] = field(default_factory=list)

    def has(self, *senses: str) -> bool:
        return any(clause.has(*senses) for clause in self.clauses)


def is_sheet(passages: Sequence[Passage]) -> bool:
    sheet = read_sheet(passages)
    return bool(sheet.abilities) or (sheet.hp is not None and (sheet.complete or _is_headed(passages)))


def read_sheet(passages: Sequence[Passage], owner: Collection[str] = ()) -> Sheet:
    """`owner` holds the parts of the character's name, which is no ability."""
    sheet = Sheet()
    if not any(passage.text.any(*_LABELS, *_STATS, "no-abilities") for passage in passages):
        return sheet
    described: set[Clause] = set()
    for draft in _drafts(passages, owner):
        if ability := _ability(draft):
            sheet.abilities.append(ability)
            described.update(draft.clauses)
    for passage in passages:
        sheet.sudden |= "sudden" in passage.text
        for clause in passage.clauses:
            sheet.perks.update(perk for sense, perk in PERKS.items() if clause.has(sense) and not clause.has("not"))
            if sheet.hp is None and clause not in described:
                sheet.hp = _maximum(clause)
            if clause.has("round", "turn") and clause not in described:
                sheet.actions = _beside(clause, "action", before=True) or sheet.actions
            sheet.speed = _beside(clause, "speed") or sheet.speed
    said = {sense for passage in passages for sense in passage.text.said}
    lists_passives = sheet.hp is not None and bool(sheet.perks or "passive" in said)
    sheet.complete = bool(sheet.abilities) or (("no-abilities" in said or lists_passives) and "elsewhere" not in said)
    return sheet


def _is_headed(passages: Sequence[Passage]) -> bool:
    """It begins as a sheet does: a label, or a name and then facts about its bearer."""
    first = passages[0].clauses[0]
    return first.has("sheet", "name-field") or (first.voice is Voice.TERSE and len(first.span) <= 3)


def _maximum(clause: Clause) -> int | None:
    text = clause.text
    for at, number in clause.numbers():
        if text.word(at + 1).text == "/" or text.means(at + 1, "of"):
            return text.word(at + 2).number
        if text.means(at - 1, "expected"):
            return number
    return None if clause.has("left", "change", "having") else _beside(clause, "hp", before=True) or _beside(clause, "hp")


def _beside(clause: Clause, sense: str, before: bool = False) -> int | None:
    """The number just after a word of this sense, or just before it."""
    text, step = clause.text, -1 if before else 1
    for at in clause.places(sense):
        for place in range(at + step, at + 5 * step, step):
            word = text.word(place)
            if word.number is not None:
                if before or not text.means(place + 1, *({"damage", "action", "hp"} - {sense})):
                    return word.number
            skippable = "filler" in word.senses or (not before and word.text in (":", "—", "-", "–", "=", "."))
            if not skippable and not (sense in word.senses or word.text in ("дальше", "ед")):
                break
    return None


def _drafts(passages: Sequence[Passage], owner: Collection[str]) -> Iterator[_Draft]:
    """Each name that may be an ability's, with the clauses that follow it."""
    draft, listed, line = _Draft("", False), False, -1
    for passage in passages:
        starts_line, line = passage.line != line, passage.line
        clauses = list(passage.clauses)
        while clauses and _is_label(clauses[0]):
            if not clauses[0].has("field"):
                listed = clauses[0].has("abilities", "passive")
            if clauses[0].has("field", "hp", "name-field"):
                break
            starts_line = True
            del clauses[0]
        for place, clause in enumerate(clauses):
            text = clause.text
            set_off = text.word(clause.span.stop).text in _SEPARATORS
            after_colon = text.word(clause.span.start - 1).text == ":" and clause.words[0].capital and bool(draft.clauses)
            opens = place == 0 or text.word(clause.span.start - 1).text == ";" or after_colon
            # The sentence after a name describes it, however short it is.
            describes = draft.name and not draft.clauses and not (starts_line or set_off)
            if opens and not describes and _may_name(clause, set_off) and clause.words[0].text not in owner:
                if not (draft.name and draft.has(*_STATS)) or starts_line or _has_stats_ahead(passages, clause):
                    yield draft
                    draft = _Draft(passage.wording(clause.span), listed)
                    continue
            if starts_line and place == 0 and _starts_afresh(draft, passage):
                yield draft
                draft = _Draft("", listed)
            draft.clauses.append(clause)
    yield draft


def _has_stats_ahead(passages: Sequence[Passage], clause: Clause) -> bool:
    """In the middle of a line, a short phrase starts a new ability only if a whole set of figures follows."""
    start = passages.index(clause.passage)
    said = {sense for one in passages[start : start + 3] if one.line == clause.passage.line for sense in one.text.said}
    return len(said.intersection(("damage", "cooldown", "action", "heal", "defence"))) > 1


def _starts_afresh(draft: _Draft, passage: Passage) -> bool:
    """A whole line of figures after another, or after the HP, is an ability whose name was lost as a quoted line."""
    return passage.text.any("cooldown") and passage.text.any("action") and draft.has("cooldown", "hp") and not draft.has("heal")


def _is_label(clause: Clause) -> bool:
    short = len(clause.span) <= 3 and not any(clause.numbers())
    return short and clause.has(*_LABELS) and clause.text.word(clause.span.stop).text in (*_SEPARATORS, "", ".")


def _may_name(clause: Clause, set_off: bool) -> bool:
    if len(clause.span) > _LONGEST_NAME or any(clause.numbers()) or clause.squares():
        return False
    if clause.has(*_STATS, *_LABELS, "open", "close", "round", "area", "no-abilities") and not (
        set_off and len(clause.span) > 1 and not clause.has("concentration", "cooldown", "action", "cost", "range")
    ):
        return False
    english = clause.words[0].text.isascii()
    return (english or clause.voice is Voice.TERSE) and (set_off or clause.words[0].capital)


def _ability(draft: _Draft) -> Ability | None:
    stats: dict[str, Any] = {}
    for clause in draft.clauses:
        for key, value in _stats(clause, draft):
            if value is not None:
                stats.setdefault(key, value)
    telling = stats.keys() & {"cooldown", "concentration", "cost"}
    sudden = draft.has("sudden") and not stats.keys() & {"damage", "heal"}
    if not ((telling and len(stats) > 1) or (draft.listed and stats) or len(stats) > 2 or draft.has("ambush")):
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


def _stats(clause: Clause, draft: _Draft) -> Iterator[tuple[str, Any]]:
    def figure(sense: str) -> int | None:
        after, before = _beside(clause, sense), _beside(clause, sense, before=True)
        return before if after is None or (before is not None and sense in ("damage", "action", "hp")) else after

    text = clause.text
    if clause.has("heal"):
        yield "heal", next((n for at, n in clause.numbers() if not text.means(at + 1, "cell", "action")), None)
    yield "damage", figure("damage")
    if clause.has("strike", "change") and not clause.has("heal"):
        bare = (n for at, n in clause.numbers() if not text.means(at + 1, "cell", "action", "measure", "round", "times"))
        yield "damage", next(bare, None)
    yield "cooldown", 0 if clause.denies("cooldown") else figure("cooldown")
    if clause.has("radius"):
        yield "area" if draft.has("area") or draft.has("range") else "range", figure("radius")
    elif clause.has("area") and clause.has("cell", "touch") and not clause.has("range"):
        cells = _beside(clause, "cell", before=True)
        yield "area", 0 if cells in (None, 1) and clause.has("touch") else cells
    elif clause.has("touch"):
        yield "range", 0
    else:
        yield "range", _beside(clause, "range")
        yield "range", _beside(clause, "cell", before=True)
    cost = 2 if clause.has("both") else 0 if clause.has("free") else _beside(clause, "action", before=True)
    cost = _beside(clause, "cost") if cost is None else cost
    yield "cost", 1 if cost is None and clause.has("action") and (len(clause.span) == 1 or clause.has("cost", "use")) else min(cost, 2) if cost else cost
    label = clause.passage.text.any("concentration")
    if clause.denies("concentration") or (clause.has("concentration") and clause.has("not")):
        yield "concentration", "none"
    elif clause.has("partial", "full") and (label or len(clause.span) <= 2):
        yield "concentration", "partial" if clause.has("partial") else "full"
    elif text.means(clause.span.start - 2, "concentration") and clause.has("none", "not"):
        yield "concentration", "none"
