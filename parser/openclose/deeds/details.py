"""A deed's particulars, from its own clause and from those after it that hold no deed."""

from dataclasses import replace

import regex

from domain.events import Kind
from domain.openclose.plans import DEFAULT_DAMAGE
from parser.openclose import figures
from parser.openclose.deeds.deed import CARRIES, Deed, Firmness
from parser.openclose.deeds.moves import heading
from parser.openclose.deeds.wording import is_talk
from parser.prose.clauses import Clause, Voice
from parser.roster import Person

_TIMES = regex.compile(r"×|[xх]2")


def describe(deed: Deed, people: list[Person], alone: bool) -> None:
    """`alone`: the clause holds no other deed that its count or its cell could belong to."""
    clause = deed.clause
    deed.targets = people or deed.targets
    if people and deed.default_attack and not deed.firmness and (deed.noun or not (deed.told and clause.has("windup"))):
        deed.firmness = Firmness.LIKELY
    if deed.kind is Kind.SHIELD and deed.told and not people and clause.words[0].is_likely("NOUN", "inan", "nomn"):
        deed.firmness = Firmness.COLOUR  # a thing is in the way
    if (alone or deed.kind is Kind.ATTACK) and (count := _count(deed)):
        deed.count, deed.counted = count, True
    aimed = people or (deed.ability and deed.ability.area is not None)
    if deed.kind is Kind.EFFECT and not aimed and (clause.squares() or heading(clause)):
        deed.kind = Kind.MOVE
    carries = deed.kind in (*CARRIES, Kind.DEFEND)
    for at, name in clause.squares() if alone or carries else ():
        if clause.text.means(at - 1, "origin") or clause.text.word(at + 1).text in ("→", "->", "-"):
            deed.origin = name
        else:
            deed.cell = name
    if carries or deed.kind is Kind.EFFECT:
        deed.length, deed.gap = figures.length(clause), figures.gap(clause, moving=clause.has("move"))
        deed.heading = heading(clause) or (-1 if people and clause.has("to") else deed.heading)
    else:
        deed.amount = figures.amount(clause)


def say_more(deeds: list[Deed], clause: Clause, people: list[Person]) -> None:
    """The clause may give the last deed its damage, cell, target or count. That may split a counted one."""
    last = deeds[-1]
    if last.clause.passage.line != clause.passage.line:
        return
    near, brief = last.shares_sentence(clause), len(clause.span) <= 4
    if last.kind is Kind.ATTACK and (near or brief):
        _price(deeds, clause)
    if clause.voice is not Voice.TERSE or is_talk(clause) or clause.has("hp"):
        return
    if near and last.kind is Kind.MOVE:
        last.heading = last.heading or heading(clause)
    if near and clause.squares() and not (last.cell or people or clause.has("me", "you")):
        last.cell, last.firmness = clause.squares()[-1][1], Firmness.PLAIN
    elif people and brief and (near or len(clause.passage.clauses) == 1):
        _aim(deeds, clause, people)
    elif (count := figures.count(clause)) and not (last.counted or last.ability or clause.has("not")):
        if near or (clause.has("twice") and len(clause.text.words) <= 2):
            last.count, last.counted = count, True


def note_gap(deeds: list[Deed], clause: Clause) -> int | None:
    """Give the last move the distance that the clause states. Before any move, return it."""
    moves = [deed for deed in deeds if deed.kind in CARRIES or (deed.kind is Kind.DEFEND and deed.heading)]
    gap = figures.gap(clause)
    if gap is None and moves and moves[-1] is deeds[-1] and moves[-1].shares_sentence(clause):
        gap = figures.bare_number(clause)
    if gap is None or (clause.has("damage", "range") and not clause.has("distance")):
        return None
    if not moves:
        return gap
    move = moves[-1]
    if clause.has("further") and not clause.has("distance"):
        move.length = gap if move.length is None else move.length
    elif (move.gap is None or clause.has("distance")) and (gap or move.shares_sentence(clause)):
        move.gap, move.firmness = gap, Firmness.PLAIN
    return None


def _count(deed: Deed) -> int | None:
    clause = deed.clause
    if not deed.ability:
        return figures.tally(clause) if deed.kind is Kind.ATTACK else figures.count(clause)
    repeated = clause.has("twice", "thrice", "times") or _TIMES.search(clause.text.raw)
    return figures.count(clause) if repeated and not clause.text.means(deed.at, "twice", "thrice") else None


def _price(deeds: list[Deed], clause: Clause) -> None:
    last, amount = deeds[-1], figures.amount(clause)
    if clause.has("conceded", "me", "talk", "not") or clause.text.any("given"):
        return
    if amount is None:
        due = last.ability.damage if last.ability else DEFAULT_DAMAGE
        last.priced |= clause.aside and figures.bare_number(clause) == due
    elif last.count == 2 and not last.ability and figures.ordinal(clause.text, clause.span.start) == 2:
        last.count = 1
        deeds.append(replace(last, amount=amount, follows=True))
    elif last.amount is None:
        last.amount, last.priced = amount, True
    if last.priced and not last.unlisted:
        last.firmness = Firmness.PLAIN


def _aim(deeds: list[Deed], clause: Clause, people: list[Person]) -> None:
    last = deeds[-1]
    addressed = len(clause.span) == 1 and clause.words[0].text in people[0].parts
    if last.count == 2 and last.targets and last.targets != people and not clause.has("pair"):
        last.count = 1
        deeds.append(replace(last, targets=people))
    elif not last.targets and not addressed:
        last.targets = people
