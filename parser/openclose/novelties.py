"""An ability that the writer's sheet does not hold."""

from collections.abc import Sequence

from domain.cast import Ability
from domain.events import Kind
from domain.openclose.plans import DEFAULT_DAMAGE
from parser.morphology import form_of
from parser.openclose import figures
from parser.openclose.deeds import KINDS, Deed, Firmness, ability_at, is_talk
from parser.prose.clauses import Clause, Voice
from parser.roster import Person
from parser.vocabulary import Word

_ORDINARY = frozenset(
    {"open", "close", "round", "action", "cover", "shield", "gm-name", "ambush", "hp", "me", "you", "they", "again"}
    | {
        "use",
        "cooldown",
        "damage",
        "range",
        "reflexes",
        "endurance",
        "revenant",
        "first",
        "cell",
        "distance",
        "pass",
        "not-a-name",
        "turn",
        "pair",
        "twice",
    }
)
_DEFAULTS = frozenset({"strike", "move", "weapon", "ranged", "blunt", "melee", "verb"})


def kind_of(ability: Ability) -> Kind:
    return KINDS.get(ability.kind or "", Kind.ATTACK if ability.damage else Kind.EFFECT)


def unlisted(
    clause: Clause, foreign: Sequence[Ability], people: list[Person], names: list[str], mechanics: bool, slotted: bool
) -> list[Deed]:
    """Only a name that is set off as one counts: by quotation marks or a capital, where it is used or aimed."""
    text, passage = clause.text, clause.passage
    if clause.supposed or clause.voice is Voice.OFF or is_talk(clause) or clause.has("not", "theirs"):
        return []
    span = _name_span(clause, names)
    if not span or passage.quote.isupper():
        return []
    described = text.any("abilities", "cooldown", "damage")
    set_off = passage.is_quoted(span[0]) or span[0] > 0 or (len(span) > 1 and text.words[span[1]].capital)
    aimed = bool(people or clause.squares()) and text.means(span[-1] + 1, "onto", "each", "to")
    alone = len(clause.span) == len(span)
    used = clause.has("use", "throw") or (clause.has("strike", "heal") and text.words[span[-1]].may_be("ablt"))
    labelled = text.means(span[0] - 1, "abilities") or text.means(span[-1] + 1, "abilities")
    amounts = [figures.amount(one) for one in passage.clauses if one.span.start >= clause.span.start][:2]
    priced = set_off and len(span) > 1 and any(amount and amount > DEFAULT_DAMAGE for amount in amounts)
    if clause.voice is Voice.TOLD:
        plain, likely = set_off and (labelled or priced) and not clause.has("me", "conceded"), False
    elif clause.voice is Voice.FIRST:
        plain, likely = set_off and (used or labelled or priced) and not clause.has("conceded"), False
    else:
        listed = slotted or mechanics
        # Any word has a capital at the head of a line, so there it may be a plain blow under another name.
        plain = (described and (set_off or aimed or alone)) or (set_off and listed and (aimed or alone))
        likely = (aimed or (slotted and alone) or (mechanics and alone and set_off)) and not clause.aside
        if not set_off and (listed or described) and DEFAULT_DAMAGE in _figures_after(clause):
            return []
    borrowed = next((one for one in foreign if ability_at(clause, one) in span), None)
    if not (plain or likely) or (borrowed and not (plain and (used or aimed or slotted))):
        return []
    ability = Ability(name=borrowed.name if borrowed else _dictionary_form(passage.wording(span)))
    if text.any("heal") or (clause.has("self") and not text.any("defence")):
        kind = Kind.HEAL
    elif text.any("defence") and not people:
        kind = Kind.DEFEND
    elif clause.squares() and text.word(clause.squares()[0][0] - 1).text in ("на", "to"):
        kind = Kind.MOVE
    else:
        kind = Kind.ATTACK
    deed = Deed(kind, clause, span[0], Firmness.PLAIN if plain else Firmness.LIKELY, ability, unlisted=True, noun=True)
    deed.doubted = not plain
    return [deed]


def _figures_after(clause: Clause) -> list[int]:
    return [n for one in clause.passage.clauses if one.span.start >= clause.span.start for _, n in one.numbers()][:1]


def _name_span(clause: Clause, names: list[str]) -> range:
    text, passage = clause.text, clause.passage
    for at in clause.span:
        word = text.words[at]
        labelled = passage.is_quoted(at) and text.means(at - 1, "abilities", "use")
        if not (word.capital or labelled) or not _may_name(word) or figures.ordinal(text, at) is not None:
            continue
        if _is_name(word, names) or (not _DEFAULTS.isdisjoint(word.senses) and not passage.is_quoted(at)):
            continue
        if text.means(at - 1, "onto", "each", "to", "origin") and not passage.is_quoted(at):
            continue
        end = at + 1
        if passage.is_quoted(at):
            closing = (
                p + 1 for p in range(at, clause.span.stop) if passage.quote[passage.offsets[p][1] :][:1] in '»”"'
            )
            return range(at, next(closing, end))
        while end in clause.span and end - at < 3 and _continues(text.words[end - 1], text.words[end], names):
            end += 1
        if word.text.isascii() or any(one.may_be("NOUN") for one in text.words[at:end]):
            return range(at, end)
    return range(0)


def _is_name(word: Word, names: list[str]) -> bool:
    return any(name[:3] == word.text[:3] for name in names)


def _may_name(word: Word) -> bool:
    if word.number is not None or not _ORDINARY.isdisjoint(word.senses):
        return False
    return word.text.isascii() or word.is_likely("NOUN") or word.is_likely("ADJF")


def _continues(before: Word, word: Word, names: list[str]) -> bool:
    if word.text.isascii():
        return word.capital and not _is_name(word, names)
    return before.is_likely("ADJF") and word.may_be("NOUN") and not _is_name(word, names)


def _dictionary_form(name: str) -> str:
    """One word is put in the nominative, so that its case forms are one ability."""
    if " " in name or name.isascii():
        return name
    lemmas = form_of(name.lower().replace("ё", "е"))
    return name if "nomn" in lemmas.grammemes[0] else lemmas.lemmas[min(1, len(lemmas.lemmas) - 1)].capitalize()
