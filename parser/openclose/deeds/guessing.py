"""A deed whose verb is not known, told by what stands around the verb."""

from collections.abc import Collection

from domain.events import Kind
from domain.openclose.plans import DEFAULT_DAMAGE
from parser.openclose import figures
from parser.openclose.deeds.attacks import WEAPONS
from parser.openclose.deeds.deed import Deed, Firmness
from parser.openclose.deeds.wording import is_idle
from parser.prose.clauses import Clause, Voice
from parser.roster import Person
from parser.vocabulary import Word

_PEACEFUL = ("not", "pass", "harmless", "stopped", "conceded", "self", "hp", "heal", "future", "surrender")
_STATUS = ("down", "dead", "alive", "having", "left")
_MEANS = (*WEAPONS, "ammo", "spell", "throw")
_FIGURES = ("round", "turn", "action", "distance", "range", "radius", "cell", "cooldown", "damage", "roll", "summary")
_THEM = ("него", "нее", "нему", "ней", "him", "her", "his")


def guessed_blow(
    clause: Clause, people: list[Person], last: Deed | None, declared: bool, own_names: Collection[str]
) -> list[Deed]:
    """It takes two signs of a blow, or one where the clause is `declared` as an action or goes on from one."""
    if is_idle(clause) or clause.aside or clause.has(*_PEACEFUL, *_STATUS) or _is_a_figure(clause, people, own_names):
        return []
    if last and clause.has("both") and len(clause.span) == 2 and (last.ability or not _amount_after(clause)):
        return []  # the cost of the deed before it
    if last and _is_priced_thing(clause, last):
        return [Deed(Kind.ATTACK, clause, clause.span.start, noun=True, priced=True, follows=True)]
    declared |= bool(people) and "both" in clause.text and clause is clause.passage.clauses[0]  # its cost follows
    terse, sent = clause.voice is Voice.TERSE, is_sent_at(clause, people)
    goes_on = last is not None and last.clause.passage.line == clause.passage.line
    announced = declared or (goes_on and clause.joined)
    if terse and last and last.shares_sentence(clause) and not announced:
        if not (sent and last.targets and (last.noun or last.guessed)):
            return []  # it says more of the clause before it
    if clause.squares() or (clause.has("hand") and not (people and clause.has("body", "vital"))):
        return []
    signs = _signs_of_a_blow(clause, people, last, announced)
    if signs < 2 and not sent:
        return []
    counted = figures.tally(clause) and (terse or signs > 2)
    sure = _amount_after(clause) or (people and (counted or (sent and terse)))
    deed = Deed(Kind.ATTACK, clause, clause.span.start, Firmness.LIKELY, guessed=True, doubted=not sure)
    deed.follows, deed.told = terse and sent and goes_on, clause.voice is Voice.TOLD
    return [deed]


def guessed_move(clause: Clause, people: list[Person]) -> list[Deed]:
    """The writer does something to a place, with no weapon and nobody in the way."""
    if is_idle(clause) or not (_goes_some_way(clause) or _does_something_to_a_place(clause, people)):
        return []
    if clause.has(*_PEACEFUL, *_STATUS, *_MEANS, "origin", "hand", "wall") or _has_instrument(clause):
        return []
    return [Deed(Kind.MOVE, clause, clause.span.start, Firmness.LIKELY, noun=True, doubted=True)]


def _goes_some_way(clause: Clause) -> bool:
    """So many cells, forward or back."""
    return clause.has("cell") and clause.has("away", "toward") and not clause.has("origin", "you", "range", "radius")


def _does_something_to_a_place(clause: Clause, people: list[Person]) -> bool:
    squares, first = clause.squares(), clause.words[0]
    # Many a verb in the first person is spelt like a noun: «еду», «качу».
    own = clause.voice is Voice.FIRST or (clause.voice is Voice.TERSE and first.may_be("VERB", "1per", "pres"))
    follows = any(clause.text.word(at - 1).text == "за" for at in clause.places("you", "they"))
    aimed = people or (squares and clause.has("you", "they") and not follows)
    return own and not aimed and len(squares) + clause.has("contact") == 1


def is_sent_at(clause: Clause, people: list[Person]) -> bool:
    """It names a thing, and the one whom the thing is aimed at."""
    text, first = clause.text, clause.words[0]
    stems = tuple(part[:3] for person in people for part in person.parts)
    targets = (at for at in clause.span[1:] if _is_someone(text.words[at], stems))
    target = next((at for at in targets if text.words[at - 1].text in ("в", "во", "по", "at")), None)
    if target is None:
        return False
    if text.words[target - 1].text.isascii():
        return clause.has("throw") or first.text in ("a", "another") or first.number is not None
    if clause.has("me", "move") and not clause.has("throw"):
        return False
    things = (at for at in clause.span if at != target and text.words[at].is_likely("NOUN", "inan"))
    return any(not text.word(at - 1).is_likely("PREP") for at in things)


def _is_someone(word: Word, stems: tuple[str, ...]) -> bool:
    return word.text in _THEM or word.text.startswith(stems) or word.is_likely("NOUN", "anim")


def _is_a_figure(clause: Clause, people: list[Person], own_names: Collection[str]) -> bool:
    """A name with its HP, or a cost."""
    words = clause.words
    if len(words) <= 3 and words[-1].text.isdecimal() and (people or words[0].text in own_names):
        return True
    return all(word.number or "action" in word.senses for word in words)


def _is_priced_thing(clause: Clause, last: Deed) -> bool:
    """In a list of deeds, whatever deals what a plain blow does is one."""
    words = clause.words
    if not last.shares_sentence(clause) or len(words) < 2 or words[-1].text != str(DEFAULT_DAMAGE):
        return False
    listed = len(words) == 2 and words[0].may_be("NOUN", "inan") and not clause.has(*_FIGURES)
    return (listed and not words[0].capital) or (clause.joined and words[-2].text == "for")


def _signs_of_a_blow(clause: Clause, people: list[Person], last: Deed | None, announced: bool) -> int:
    aimed, count = bool(people) or clause.has("they", "you", "foe"), bool(figures.tally(clause))
    armed, terse = clause.has(*_MEANS), clause.voice is Voice.TERSE
    own = clause.voice is Voice.FIRST or clause.words[0].text in ("он", "она", "he", "she")
    if not own and not (terse and (announced or (aimed and _has_instrument(clause)))):
        # Story tells of blows taken as well, so there it must say how many, and at whom.
        return 2 * (count and not clause.has("me") and (bool(people) or (aimed and armed)))
    another = clause.has("again") or (len(clause.span) <= 2 and clause.words[-1].may_be("NOUN", "accs"))
    repeats = terse and clause.joined and another and last is not None and last.kind is Kind.ATTACK
    signs = aimed + (armed or _has_instrument(clause)) + clause.has("body", "vital", "heavy") + count + repeats
    return signs + (signs > 0 and announced) + 2 * bool(_amount_after(clause))


def _has_instrument(clause: Clause) -> bool:
    text = clause.text
    unknown = (at for at in clause.span if not text.words[at].senses and not text.word(at - 1).is_likely("PREP"))
    return any(word.text == "with" for word in clause.words) or any(
        text.words[at].is_likely("NOUN", "ablt") for at in unknown
    )


def _amount_after(clause: Clause) -> int | None:
    """The damage that the clause names, or a short one after it."""
    after = [one for one in clause.passage.clauses if one.span.start > clause.span.start][:1]
    own = figures.amount(clause) if clause.voice is Voice.FIRST or len(clause.span) > 3 else None
    return own or next((figures.amount(one) for one in after if len(one.span) <= 3), None)
