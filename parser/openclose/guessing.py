"""A blow whose verb is not known, told by what stands around the verb."""

from collections.abc import Collection

from domain.events import Kind
from domain.openclose.plans import DEFAULT_DAMAGE
from parser.openclose import figures
from parser.openclose.deeds import Deed, Firmness, is_talk
from parser.prose.clauses import Clause, Voice
from parser.roster import Person

_PEACEFUL = ("not", "pass", "harmless", "stopped", "conceded", "self", "hp", "heal", "future", "surrender")
_MEANS = ("weapon", "ranged", "blunt", "melee", "ammo", "spell", "throw")
_FIGURES = ("round", "turn", "action", "distance", "range", "radius", "cell", "cooldown", "damage", "roll", "summary")
_STATUS = ("down", "dead", "alive", "having", "left")


def guessed_blow(
    clause: Clause, people: list[Person], last: Deed | None, declared: bool, own_names: Collection[str]
) -> list[Deed]:
    """It takes two signs of a blow, or one where the clause is `declared` as an action or goes on from one."""
    if (
        clause.supposed
        or clause.aside
        or clause.voice is Voice.OFF
        or is_talk(clause)
        or clause.has(*_PEACEFUL, *_STATUS)
    ):
        return []
    if len(clause.span) <= 3 and clause.words[-1].text.isdecimal() and (people or clause.words[0].text in own_names):
        return []  # a name with its HP
    if all(word.number or "action" in word.senses for word in clause.words):
        return []  # a cost
    if last and _is_priced_thing(clause, last):
        return [Deed(Kind.ATTACK, clause, clause.span.start, noun=True, priced=True, follows=True)]
    shared = bool(people) and "both" in clause.text and clause is clause.passage.clauses[0] and not clause.has("both")
    declared |= shared  # «бах-бах по нему, оба действия»
    goes_on = last is not None and last.clause.passage.line == clause.passage.line
    follows, terse = goes_on and (clause.joined or declared), clause.voice is Voice.TERSE
    sent = is_sent_at(clause, people)
    apart = follows or (sent and last is not None and bool(last.targets) and (last.noun or last.guessed))
    if clause.squares() or (terse and last and last.clause.passage is clause.passage and not apart):
        return []  # it says more of the clause before it
    if clause.has("hand") and not (people and clause.has("body", "vital")):
        return []  # a weapon is only drawn or put away
    amount, count = _amount_after(clause), figures.tally(clause)
    aimed = bool(people) or clause.has("they", "you", "foe")
    means = clause.has(*_MEANS)
    if (
        clause.voice is Voice.FIRST
        or clause.words[0].text in ("он", "она", "he", "she")
        or (terse and (follows or declared or (aimed and _has_instrument(clause))))
    ):
        signs = aimed + (means or _has_instrument(clause)) + clause.has("body", "vital", "heavy") + bool(count)
        repeats = terse and clause.joined and last and last.kind is Kind.ATTACK and _is_thing(clause)
        signs += 2 * bool(amount) + bool(repeats) + bool((signs or repeats) and (declared or follows))
    else:
        # Story tells of blows taken as well, so there it must say how many, and at whom.
        signs = 2 * bool(count and not clause.has("me") and (people or (aimed and means)))
    if signs < 2 and not sent:
        return []
    deed = Deed(Kind.ATTACK, clause, clause.span.start, Firmness.LIKELY, guessed=True)
    deed.doubted = not (amount or (count and people and (terse or signs > 2)) or (sent and terse and people))
    deed.follows = terse and sent and goes_on
    deed.told = clause.voice is Voice.TOLD
    return [deed]


def is_sent_at(clause: Clause, people: list[Person]) -> bool:
    """«Луч в Грача», «пускает в него искру», "a pin at him": a thing, and the one whom it is aimed at."""
    text = clause.text
    stems = tuple(part[:3] for person in people for part in person.parts)
    aims = [
        at
        for at in clause.span[:-1]
        if text.words[at].text in ("в", "во", "по", "at")
        and (
            text.word(at + 1).text in ("него", "нее", "нему", "ней", "him", "her", "his")
            or text.word(at + 1).text.startswith(stems)
        )
    ]
    if not aims or (clause.has("me", "move") and not clause.has("throw") and not text.words[aims[0]].text.isascii()):
        return False
    if text.words[aims[0]].text.isascii():
        return clause.has("throw") or clause.words[0].text in ("a", "another") or clause.words[0].number is not None
    things = (at for at in clause.span if at != aims[0] + 1 and text.words[at].is_likely("NOUN", "inan"))
    return any(not text.word(at - 1).is_likely("PREP") for at in things)


def _is_priced_thing(clause: Clause, last: Deed) -> bool:
    """«Веер 4, кунай 2», "then the dagger for 2": whatever deals what a plain blow does is one."""
    words = clause.words
    if last.clause.passage is not clause.passage or len(words) < 2 or words[-1].text != str(DEFAULT_DAMAGE):
        return False
    listed = len(words) == 2 and words[0].may_be("NOUN", "inan") and not clause.has(*_FIGURES)
    return (listed and not words[0].capital) or (clause.joined and words[-2].text == "for")


def guessed_move(clause: Clause, people: list[Person]) -> list[Deed]:
    """The writer does something to a cell, with no weapon and nobody in the way."""
    squares = clause.squares()
    if (
        clause.voice is not Voice.FIRST
        or clause.supposed
        or people
        or len(squares) + clause.has("contact") != 1
        or is_talk(clause)
    ):
        return []
    if (
        clause.has(*_PEACEFUL, *_STATUS, *_MEANS, "origin", "hand", "wall")
        or (squares and clause.has("you", "they"))
        or _has_instrument(clause)
    ):
        return []
    return [Deed(Kind.MOVE, clause, clause.span.start, Firmness.LIKELY, noun=True, doubted=True)]


def _is_thing(clause: Clause) -> bool:
    """«Швыряю кирпич, потом доску», «и вторую туда же»."""
    return clause.has("again") or (len(clause.span) <= 2 and clause.words[-1].may_be("NOUN", "accs"))


def _has_instrument(clause: Clause) -> bool:
    text = clause.text
    return any(
        text.words[at].text == "with"
        or (text.words[at].is_likely("NOUN", "ablt") and not text.word(at - 1).is_likely("PREP"))
        for at in clause.span
        if not text.words[at].senses or text.words[at].text == "with"
    )


def _amount_after(clause: Clause) -> int | None:
    """«Кидаю стакан, 2 урона»."""
    after = [one for one in clause.passage.clauses if one.span.start > clause.span.start][:1]
    own = figures.amount(clause) if clause.voice is Voice.FIRST or len(clause.span) > 3 else None
    return own or next((figures.amount(one) for one in after if len(one.span) <= 3), None)
