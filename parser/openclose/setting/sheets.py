"""Character sheets: HP, passives, and abilities with their figures."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from domain.cast import Ability
from domain.events import Perk
from parser.openclose.setting.abilities import Draft, ability_of, beside
from parser.prose.clauses import Clause, Voice
from parser.prose.passages import Passage

PERKS = {"reflexes": Perk.REFLEXES, "endurance": Perk.ENDURANCE, "revenant": Perk.REVENANT}
_LABELS = ("abilities", "passive", "field", "name-field", "sheet", "hp")
_STATS = ("damage", "range", "radius", "cooldown", "concentration", "cost", "action", "partial", "full", "free", "cell")
_SEPARATORS = (":", "—", "-", "–", "(", "|", "[")
_LONGEST_NAME = 4
USUAL_HP = 18


@dataclass(slots=True)
class Sheet:
    hp: int | None = None
    actions: int | None = None
    speed: int | None = None
    abilities: list[Ability] = field(default_factory=list)
    perks: set[Perk] = field(default_factory=set)
    complete: bool = False  # it lists what the character can do, so what it lacks, they lack
    sudden: bool = False  # something in it may let them appear suddenly


def is_sheet(passages: Sequence[Passage]) -> bool:
    sheet = read_sheet(passages)
    return bool(sheet.abilities) or (sheet.hp is not None and (sheet.complete or _is_headed(passages)))


def is_named_sheet(passages: Sequence[Passage]) -> bool:
    """Its first words are the character's name, and not that of an ability in a turn."""
    return is_sheet(passages) and (read_sheet(passages).hp is not None or not passages[0].text.any(*_STATS))


def read_sheet(passages: Sequence[Passage], owner: Collection[str] = ()) -> Sheet:
    """`owner` holds the parts of the character's name, which is no ability."""
    sheet = Sheet()
    if not any(passage.text.any(*_LABELS, *_STATS, "no-abilities") for passage in passages):
        return sheet
    described: set[Clause] = set()
    for draft in _drafts(passages, owner):
        if ability := ability_of(draft):
            sheet.abilities.append(ability)
            described.update(draft.clauses)
    for passage in passages:
        sheet.sudden |= "sudden" in passage.text
        for clause in passage.clauses:
            sheet.perks.update(perk for sense, perk in PERKS.items() if clause.has(sense) and not clause.has("not"))
            if sheet.hp is None and clause not in described:
                sheet.hp = _maximum(clause)
            if clause.has("round", "turn") and clause not in described:
                sheet.actions = beside(clause, "action", before=True) or sheet.actions
            sheet.speed = beside(clause, "speed") or sheet.speed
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
    hp = None if clause.has("left", "change") else beside(clause, "hp", before=True) or beside(clause, "hp")
    # To "have" less than the usual HP tells of a wound.
    return None if hp and hp < USUAL_HP and clause.has("having") else hp


def _drafts(passages: Sequence[Passage], owner: Collection[str]) -> Iterator[Draft]:
    """Each name that may be an ability's, with the clauses that follow it."""
    draft, listed, line = Draft("", False), False, -1
    for passage in passages:
        starts_line, line = passage.line != line, passage.line
        clauses = list(passage.clauses)
        while clauses and _is_label(clauses[0]):
            listed = listed if clauses[0].has("field") else clauses[0].has("abilities", "passive")
            if clauses[0].has("field", "hp", "name-field"):
                break
            starts_line = True
            del clauses[0]
        for clause in clauses:
            leads = clause is clauses[0]
            name = _name(clause, draft, leads, starts_line) if clause.words[0].text not in owner else range(0)
            if name and (starts_line or not draft.has(*_STATS) or _has_stats_ahead(passages, clause)):
                yield draft
                draft = Draft(passage.wording(name), listed)
            elif starts_line and leads and _starts_afresh(draft, passage):
                yield draft
                draft = Draft("", listed)
            if name != clause.span or draft.clauses:
                draft.clauses.append(clause)
    yield draft


def _name(clause: Clause, draft: Draft, leads: bool, starts_line: bool) -> range:
    """The words of the clause that may name a new ability."""
    text, span = clause.text, clause.span
    before, set_off = text.word(span.start - 1).text, text.word(span.stop).text in _SEPARATORS
    if draft.name and not draft.clauses and not (leads and (starts_line or set_off)):
        return range(0)  # the sentence after a name describes it, however short it is
    figure = text.word(span.stop + 1)
    if figure.number is not None and not figure.sign and text.means(span.stop + 2, "hp"):
        return range(0)  # the character's own name
    introduced = clause.has("abilities") or clause.words[0].text in ("есть", "has")
    if introduced and (named := [at for at in span[1:] if text.words[at].capital]) and not any(clause.numbers()):
        if text.means(named[0] - 1, "abilities") or (named[0] == span.start + 1 and not clause.has("abilities")):
            return range(named[0], span.stop)  # the name follows a word for "ability"
    stands_out = clause.words[0].capital and not clause.aside and (set_off or before == ":")
    placed = leads or before == ";" or stands_out
    return span if placed and _may_name(clause, set_off, leads and starts_line) else range(0)


def _has_stats_ahead(passages: Sequence[Passage], clause: Clause) -> bool:
    """In the middle of a line, a short phrase starts a new ability only if a whole set of figures follows."""
    start = passages.index(clause.passage)
    said = {sense for one in passages[start : start + 3] if one.line == clause.passage.line for sense in one.text.said}
    return len(said.intersection(("damage", "cooldown", "action", "heal", "defence"))) > 1


def _starts_afresh(draft: Draft, passage: Passage) -> bool:
    """A whole line of figures after another, or after the HP, is an ability whose name was lost as a quoted line."""
    whole = "cooldown" in passage.text and "action" in passage.text
    return whole and draft.has("cooldown", "hp") and not draft.has("heal")


def _is_label(clause: Clause) -> bool:
    short = len(clause.span) <= 3 and not any(clause.numbers())
    last = clause.span[-1]
    if clause.text.means(last - 1, "abilities") and clause.words[-1].capital and not clause.text.means(last, *_LABELS):
        return False  # it goes on to name one
    return short and clause.has(*_LABELS) and clause.text.word(clause.span.stop).text in (*_SEPARATORS, "", ".")


def _may_name(clause: Clause, set_off: bool, heads_line: bool) -> bool:
    if len(clause.span) > _LONGEST_NAME or any(clause.numbers()) or clause.squares():
        return False
    if clause.has(*_STATS, *_LABELS, "open", "close", "round", "area", "no-abilities") and not (
        set_off and len(clause.span) > 1 and not clause.has("concentration", "cooldown", "action", "cost", "range")
    ):
        return False
    english = clause.words[0].text.isascii()
    stands_alone = heads_line and len(clause.span) <= 2 and len(clause.passage.clauses) == 1
    return (english or clause.voice is Voice.TERSE) and (set_off or stands_alone or clause.words[0].capital)
