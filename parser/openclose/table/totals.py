"""Stated HP and life. A status line gives HP after the last round closed."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from domain.events import BledOut, Doubt, HpStated, Kind, Life, LifeStated
from parser.openclose import figures
from parser.openclose.bout import Bout, Figure
from parser.openclose.scene import Scene
from parser.openclose.table import covers
from parser.prose import status
from parser.prose.clauses import Clause
from parser.prose.passages import Passage
from parser.prose.posters import Entry
from parser.prose.status import Total
from parser.roster import Person

_DISPUTED_ROUNDS = 12  # a total tells nothing of a slip that is older


def stated_totals(scene: Scene, bout: Bout, entry: Entry, passages: Sequence[Passage]) -> list[Total]:
    """The last figure for each fighter: a summary passes through others on its way."""
    latest: dict[Person, Total] = {}
    for _, line in groupby(passages, key=lambda passage: passage.line):
        about = None
        for passage in line:
            numbers = [figures.round_number(one, marked=one.has("talk")) for one in passage.clauses if not one.aside]
            about = next((number for number in numbers if number is not None), about)
            if not passage.has_numbers:
                continue
            parties, named = scene.parties(entry, bout), scene.named([passage], bout)
            if len(named) == 1 and named[0] is not entry.person:
                parties = parties._replace(third=named[0])
            for total in status.totals(passage, scene.mentions(passage, bout), parties):
                closed = bout.fold.rounds - bout.fold.order.open
                if (
                    total.plain
                    and (total.hp != 1 or total.clause.has("hp") or "1" in passage.quote)  # "one" is mostly a pronoun
                    and total.subject.name in bout.people
                    and (about is None or about >= closed or not entry.by_gm)
                ):
                    latest[total.subject] = total
    return list(latest.values())


def tell_totals(bout: Bout, entry: Entry, totals: Sequence[Total]) -> None:
    if entry.by_gm and totals and (bout.answered or any(one.text.states("end") for one in entry.passages)):
        bout.close_round()
    for total in totals:
        name, quote = total.subject.name, total.clause.passage.quote
        if entry.by_gm or total.subject is entry.person:
            covers.settle_by_total(bout, entry, name, total.hp)
        _settle_disputes(bout, name, total.hp)
        fighter = bout.fold.combatants[name]
        fits = fighter.could_have(total.hp)
        if not fits and _is_beside_the_count(bout, entry, total):
            continue
        doubts = (Doubt.ACTOR,) * (entry.guessed and not fits)
        off = total.hp - (fighter.hp or 0)
        wrong = not fits and off != fighter.overclaim
        bout.figures.append(Figure(entry, name, total.hp, bout.fold.rounds - bout.fold.order.open, off, wrong))
        bout.tell(HpStated, entry, quote, subject=name, hp=total.hp, max_hp=total.maximum, doubts=doubts)


def tell_lives(scene: Scene, bout: Bout, entry: Entry, passages: Sequence[Passage]) -> None:
    latest: dict[Person, tuple[Life, Passage]] = {}
    for passage in (one for one in passages if one.text.any("dead", "down", "alive")):
        for person, life in status.lives(passage, scene.mentions(passage, bout), scene.parties(entry, bout)):
            if person.name in bout.people and (person not in latest or life is Life.DEAD):
                latest[person] = life, passage
    for person, (life, passage) in latest.items():
        fighter = bout.fold.combatants[person.name]
        if life is Life.DEAD and fighter.life is Life.DOWN and "hours" in passage.text:
            bout.tell(BledOut, entry, passage.quote, subject=person.name)
        elif fighter.life is not Life.UP or (
            life is not Life.UP and (not fighter.least or _is_verdict(entry, passage))
        ):
            if fighter.life is Life.UP and bout.fold.order.open:
                continue
            doubts = (Doubt.ACTOR,) * (entry.guessed and entry not in bout.turns[-1:])
            bout.tell(LifeStated, entry, passage.quote, subject=person.name, life=life, doubts=doubts)


def _settle_disputes(bout: Bout, name: str, hp: int) -> None:
    """An unlawful action has its effect if the table counts it. A stated total shows whether it did."""
    fighter = bout.fold.combatants[name]
    if fighter.hp == hp or not fighter.could_have(hp):
        return
    disputed = (plan for plan in bout.fold.order.disputed[-6:] if plan.round >= bout.fold.rounds - _DISPUTED_ROUNDS)
    plans = [plan for plan in disputed if plan.resolved and plan.action.kind is not Kind.MOVE]
    for _, group in groupby(reversed(plans), key=lambda plan: (plan.action.post, plan.round)):
        flipped = {plan.action.id: not plan.counts for plan in group}
        bout.recount(flipped)
        if bout.fold.combatants[name].hp == hp:
            return
        bout.recount(dict.fromkeys(flipped))


def _is_verdict(entry: Entry, passage: Passage) -> bool:
    """A GM's short call, with no figure beside it that says otherwise."""
    return entry.by_gm and len(passage.text.words) <= 5 and "/" not in entry.post.text


def _is_beside_the_count(bout: Bout, entry: Entry, total: Total) -> bool:
    recovered = bout.ended and total.hp > bout.fold.combatants[total.subject.name].most and not entry.by_gm
    return recovered or (entry.guessed and entry not in bout.turns[-1:]) or _is_passing_figure(bout, total)


def _is_passing_figure(bout: Bout, total: Total) -> bool:
    """It counts blows that are declared and not yet resolved, or stops halfway through a round that it explains."""
    fold, name = bout.fold, total.subject.name
    hp = fold.combatants[name].hp or 0
    if fold.order.open:
        foes = fold.foes(name)
        harm = sum(p.amount[1] for p in fold.order.plans if p.action.kind is Kind.ATTACK and p.action.actor in foes)
        cure = sum(p.amount[1] for p in fold.order.plans if p.action.kind is Kind.HEAL and name in p.victims)
        return hp - harm <= total.hp <= min(fold.combatants[name].max_hp or hp, hp + cure)
    changes = takewhile(lambda change: change.round == fold.rounds, reversed(fold.ledger))
    halfway = [change.hp for change in changes if change.name == name]
    return total.hp in halfway and not total.maximum and any(map(_explains, total.clause.passage.clauses))


def _explains(clause: Clause) -> bool:
    """It walks through a round, and does not sum one up."""
    sums_up = clause.has("left") or figures.round_number(clause, marked=True) is not None
    return bool(figures.slot(clause)) or clause.has("heal") or (clause.has("talk") and not sums_up)
