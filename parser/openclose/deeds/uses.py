"""An ability of the writer's sheet in a clause: where it is named, and whether it is used."""

from collections.abc import Sequence

from domain.cast import Ability
from domain.events import Kind
from parser import names
from parser.openclose.deeds.deed import Deed, Firmness
from parser.prose.clauses import Clause, Voice, verb_voice
from parser.vocabulary import Word

_KINDS = {"attack": Kind.ATTACK, "defence": Kind.DEFEND, "heal": Kind.HEAL, "move": Kind.MOVE}
_EVERYDAY = frozenset({"core", "shoot", "move", "cover", "action", "ammo", "body"})
_WEAPONS = frozenset({"weapon", "ranged", "blunt"})


def kind_of(ability: Ability) -> Kind:
    if ability.kind:
        return _KINDS.get(ability.kind, Kind.EFFECT)
    return Kind.ATTACK if ability.damage else Kind.HEAL if ability.heal else Kind.EFFECT


def is_named(ability: Ability, *clauses: Clause) -> bool:
    return any(ability_at(clause, ability) is not None for clause in clauses)


def ability_at(clause: Clause, ability: Ability) -> int | None:
    """Where the clause names it: in full, or by one telling word of a longer name."""
    text = clause.text
    parts = [word for chunk in ability.name.split(" ") for word in text.vocabulary.chunks[chunk].words if word.lemmas]
    for at in clause.span if parts else ():
        if _fits(text.words[at], parts[0]) and all(_fits(text.word(to), part) for to, part in enumerate(parts, at)):
            return at
    for part in parts if len(parts) > 1 and not clause.has("basic") else ():
        needs_capital = part.text.isascii() and not _WEAPONS.isdisjoint(part.senses)
        for at in clause.span if _is_telling(part, last=part is parts[-1]) else ():
            if _fits(text.words[at], part) and (text.words[at].capital or not needs_capital):
                return at
    return None


def uses_in(clause: Clause, abilities: Sequence[Ability]) -> list[Deed]:
    deeds, taken = [], set[int]()
    for ability in sorted(abilities, key=lambda ability: -len(ability.name)):
        at = ability_at(clause, ability)
        if at is None or at in taken or _is_only_spoken_of(clause, at, ability):
            continue
        taken.update(range(at, at + len(ability.name.split())))
        meant = (clause.text.words[at].capital and at > 0) or clause.voice is not Voice.TOLD or clause.has("use")
        firmness = Firmness.PLAIN if meant else Firmness.LIKELY
        deeds.append(Deed(kind_of(ability), clause, at, firmness, ability, noun=True))
    return deeds


def notes_a_cooldown(clause: Clause) -> bool:
    """An ability's name under a heading of cooldowns, or with its own after a colon, keeps the books."""
    text = clause.text
    if len(clause.span) > 4 or clause.voice is not Voice.TERSE or clause.passage.item:
        return False
    if text.means(0, "cooldown") and text.word(1).pause:
        return True
    after = range(clause.span.stop + 1, clause.span.stop + 4)
    counts_rounds = text.within(after, "round") and text.within(after, "again", "left", "onto")
    labelled = len(clause.span) <= 2 and text.word(clause.span.stop).text in (":", "—", "-", "–")
    return labelled and (text.means(after.start, "cooldown") or counts_rounds)


def _fits(word: Word, part: Word) -> bool:
    if word.text.isascii():
        return part.text in word.lemmas
    alike = not (word.known and part.known) and names.stem(word.text) == names.stem(part.text)
    return (alike or not set(word.lemmas).isdisjoint(part.lemmas)) and (verb_voice(word) is None or word.capital)


def _is_telling(part: Word, last: bool) -> bool:
    noun = part.is_likely("NOUN", "nomn") or (part.text.isascii() and (part.capital or last))
    return noun and len(part.text) > 2 and part.text not in ("the", "and") and _EVERYDAY.isdisjoint(part.senses)


def _is_only_spoken_of(clause: Clause, at: int, ability: Ability) -> bool:
    text = clause.text
    if clause.has("cooling", "ready") or clause.denies("ready") or clause.refuses():
        return True
    if text.means(at - 1, "not", "theirs") or text.word(at - 1).text in ("от", "под", "после"):
        return True
    if clause.voice is Voice.TOLD and at == clause.span.start and clause.has("stopped") and not clause.has("use"):
        return True  # it is said to have stopped a blow
    if ability.kind == "attack" and not text.words[at].capital and "strike" in text.denied:
        return True  # it is only brandished
    rounds = (place for place in clause.places("round") if place > at)
    waits = any(text.word(place - 1).number or text.means(place - 1, "again") for place in rounds)
    return waits and clause.voice is not Voice.FIRST and not clause.has("open", "close", "use", "they", "you", "action")
