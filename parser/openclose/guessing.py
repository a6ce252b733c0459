"""A blow whose verb is not known, told by what stands around the verb."""

from domain.events import Kind
from parser.openclose import figures
from parser.openclose.deeds import Deed, Firmness, is_talk
from parser.prose.clauses import Clause, Voice
from parser.roster import Person

_PEACEFUL = ("not", "pass", "harmless", "stopped", "conceded", "self", "hp", "heal", "future", "surrender")
_MEANS = ("weapon", "ranged", "blunt", "melee", "ammo", "spell", "throw")
_STATUS = ("down", "having", "left")


def guessed_blow(clause: Clause, people: list[Person], last: Deed | None, declared: bool) -> list[Deed]:
    """It takes two signs of a blow, or one where the clause is `declared` as an action or goes on from one."""
    if (
        clause.supposed
        or clause.aside
        or clause.voice is Voice.OFF
        or is_talk(clause)
        or clause.has(*_PEACEFUL, *_STATUS)
    ):
        return []
    shared = bool(people) and "both" in clause.text and clause is clause.passage.clauses[0] and not clause.has("both")
    declared |= shared  # «бах-бах по нему, оба действия»
    goes_on = last is not None and last.clause.passage.line == clause.passage.line
    follows, terse = goes_on and (clause.joined or declared), clause.voice is Voice.TERSE
    if clause.squares() or (terse and last and last.clause.passage is clause.passage and not follows):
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
    if signs < 2:
        return []
    deed = Deed(Kind.ATTACK, clause, clause.span.start, Firmness.LIKELY, guessed=True)
    deed.doubted = not (amount or (count and people and (terse or signs > 2)))
    deed.told = clause.voice is Voice.TOLD
    return [deed]


def guessed_move(clause: Clause, people: list[Person]) -> list[Deed]:
    """The writer does something to a cell, with no weapon and nobody in the way."""
    squares = clause.squares()
    if clause.voice is not Voice.FIRST or clause.supposed or people or len(squares) != 1 or is_talk(clause):
        return []
    if clause.has(*_PEACEFUL, *_STATUS, *_MEANS, "origin", "you", "they", "hand", "wall") or _has_instrument(clause):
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
