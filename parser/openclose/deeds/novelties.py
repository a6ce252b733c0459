"""An ability that the writer's sheet does not hold."""

from collections.abc import Sequence

from domain.cast import Ability
from domain.events import Kind
from domain.openclose.plans import DEFAULT_DAMAGE
from parser.morphology import form_of
from parser.openclose import figures
from parser.openclose.deeds.deed import Deed, Firmness
from parser.openclose.deeds.uses import ability_at
from parser.openclose.deeds.wording import is_idle
from parser.prose.clauses import Clause, Voice
from parser.roster import Person
from parser.vocabulary import Word

_ORDINARY = frozenset(
    {"open", "close", "round", "turn", "action", "first", "again", "pair", "twice", "use", "pass", "ambush"}
    | {"cover", "shield", "hp", "cooldown", "damage", "range", "cell", "distance", "reflexes", "endurance", "revenant"}
    | {"me", "you", "they", "gm-name", "not-a-name"}
)
_DEFAULTS = frozenset({"strike", "move", "weapon", "ranged", "blunt", "melee", "verb"})


def unlisted(
    clause: Clause, foreign: Sequence[Ability], people: list[Person], names: list[str], mechanics: bool, slotted: bool
) -> list[Deed]:
    """Only a name that is set off as one counts: by quotation marks or a capital, where it is used or aimed."""
    text, passage = clause.text, clause.passage
    if is_idle(clause) or clause.has("not", "theirs") or passage.quote.isupper():
        return []
    if not (span := _name_span(clause, names)):
        return []
    aimed = bool(people or clause.squares()) and text.means(span[-1] + 1, "onto", "each", "to")
    if passage.quote.startswith(("—", "–")) and not (aimed or slotted):
        return []  # speech that begins in the middle of a line: a name in it is whom it addresses
    used = clause.has("use", "throw") or (clause.has("strike", "heal") and text.words[span[-1]].may_be("ablt"))
    if clause.voice is Voice.TERSE:
        firmness = _firmness_alone(clause, span, aimed, mechanics, slotted)
    else:
        firmness = Firmness.PLAIN if _is_done(clause, span, used) else Firmness.COLOUR
    plain = firmness is Firmness.PLAIN
    borrowed = next((one for one in foreign if ability_at(clause, one) in span), None)
    if not firmness or (borrowed and not (plain and (used or aimed or slotted))):
        return []
    ability = Ability(name=borrowed.name if borrowed else _dictionary_form(passage.wording(span)))
    kind = _kind(clause, people)
    return [Deed(kind, clause, span[0], firmness, ability, unlisted=True, noun=True, doubted=not plain)]


def _is_set_off(clause: Clause, span: range) -> bool:
    """Any word has a capital at the head of a sentence."""
    return clause.passage.is_quoted(span[0]) or span[0] > 0 or (len(span) > 1 and clause.text.words[span[1]].capital)


def _is_done(clause: Clause, span: range, used: bool) -> bool:
    """Of a name beside a verb: it is used, called an ability, or deals more than a plain blow."""
    if not _is_set_off(clause, span) or clause.has("conceded") or (clause.voice is Voice.TOLD and clause.has("me")):
        return False
    labelled = clause.text.means(span[0] - 1, "abilities") or clause.text.means(span[-1] + 1, "abilities")
    priced = len(span) > 1 and any((figures.amount(one) or 0) > DEFAULT_DAMAGE for one in _from(clause)[:2])
    return labelled or priced or (used and clause.voice is Voice.FIRST)


def _firmness_alone(clause: Clause, span: range, aimed: bool, mechanics: bool, slotted: bool) -> Firmness:
    """Of a name with no verb."""
    set_off, alone, listed = _is_set_off(clause, span), len(clause.span) == len(span), slotted or mechanics
    described = clause.text.any("abilities", "cooldown", "damage")
    figure = next((number for one in _from(clause) for _, number in one.numbers()), None)
    if not set_off and (listed or described) and figure == DEFAULT_DAMAGE:
        return Firmness.COLOUR  # a plain blow under another name
    if (described and (set_off or aimed or (alone and figure))) or (set_off and listed and (aimed or alone)):
        return Firmness.PLAIN
    return Firmness.LIKELY if (aimed or (slotted and alone)) and not clause.aside else Firmness.COLOUR


def _from(clause: Clause) -> list[Clause]:
    clauses = clause.passage.clauses
    return clauses[clauses.index(clause) :]


def _kind(clause: Clause, people: list[Person]) -> Kind:
    text, squares = clause.text, clause.squares()
    if text.any("heal") or (clause.has("self") and not text.any("defence")):
        return Kind.HEAL
    if text.any("defence") and not people:
        return Kind.DEFEND
    return Kind.MOVE if squares and text.word(squares[0][0] - 1).text in ("на", "to") else Kind.ATTACK


def _name_span(clause: Clause, names: list[str]) -> range:
    text, passage = clause.text, clause.passage
    for at in (at for at in clause.span if _may_begin_name(clause, at, names)):
        if passage.is_quoted(at):
            closing = (p for p in range(at, clause.span.stop) if passage.quote[passage.offsets[p][1] :][:1] in '»”"')
            return range(at, next(closing, at) + 1)
        end = at + 1
        while end in clause.span and end - at < 3 and _continues(text.words[end - 1], text.words[end], names):
            end += 1
        if text.words[at].text.isascii() or any(one.may_be("NOUN") for one in text.words[at:end]):
            return range(at, end)
    return range(0)


def _may_begin_name(clause: Clause, at: int, names: list[str]) -> bool:
    text, word = clause.text, clause.text.words[at]
    if not _may_name(word) or figures.ordinal(text, at) is not None or _is_name(word, names):
        return False
    if clause.passage.is_quoted(at):
        return word.capital or text.means(at - 1, "abilities", "use")
    return word.capital and _DEFAULTS.isdisjoint(word.senses) and not text.means(at - 1, "onto", "each", "to", "origin")


def _is_name(word: Word, names: list[str]) -> bool:
    return any(name[:3] == word.text[:3] for name in names)


def _may_name(word: Word) -> bool:
    if word.number is not None or word.may_be("VERB", "1per", "pres") or not _ORDINARY.isdisjoint(word.senses):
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
