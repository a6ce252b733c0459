"""What a fight still waits for, as its last event leaves it: turns, saves and rolls."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from domain.chat.fight import TryFight
from domain.dnd.fight import DndFight
from domain.events import Condition, Cost, Kind, Life
from domain.fight import Fight
from domain.openclose.fight import OpenCloseFight


class Owed(Struct, frozen=True, kw_only=True):
    name: str
    what: Literal["death-save", "concentration-check", "cover-roll", "initiative"]
    successes: int | None = None  # of death saves so far, where the log leaves no doubt of them
    failures: int | None = None


class Dues(Struct, frozen=True, kw_only=True):
    round: int  # the one in which the next post falls
    turn: tuple[str, ...] = ()  # who is to post next; any one of several
    waiting: tuple[str, ...] = ()  # who has had no turn in that round
    owed: tuple[Owed, ...] = ()


def dues(fight: Fight) -> Dues:
    match fight:
        case TryFight():
            return _in_chat(fight)
        case OpenCloseFight():
            return _in_rounds(fight)
        case DndFight():
            return _in_dnd(fight)
    return Dues(round=fight.rounds)


def is_decided(fight: Fight) -> bool:
    """Nobody is left to fight, as far as the log tells the sides."""
    if isinstance(fight, OpenCloseFight):
        return not (fight.active(0) and fight.active(1))
    fighters = list(fight.combatants.values())
    sides = {one: one.sheet.side or one.creature for one in fighters}
    if len(set(sides.values())) > 1:
        return len({side for one, side in sides.items() if one.fighting}) < 2
    standing = [one.name for one in fighters if one.fighting]
    if len(standing) < 2:
        return len(fighters) > 1
    return _are_allies(standing, fight)


def _are_allies(names: list[str], fight: Fight) -> bool:
    """Where no sides are given: each has traded blows with one and the same fighter, and none with another of them."""
    foes: defaultdict[str, set[str]] = defaultdict(set)
    for attempt in fight.attempts.values():
        for target in attempt.action.targets if attempt.action.kind is Kind.ATTACK else ():
            foes[attempt.action.actor].add(target)
            foes[target].add(attempt.action.actor)
    return bool(set.intersection(*(foes[name] for name in names))) and all(
        foes[name].isdisjoint(names) for name in names
    )


def _in_chat(fight: TryFight) -> Dues:
    turns, turn = fight.turns, fight.turns.turn
    seats = turns.order.seats
    owed = tuple(_owed_in_chat(fight))
    later = seats[seats.index(turn.owner) + 1 :] if turn and turn.owner in seats else seats
    waiting = [seat for seat in later if seat.fighting]
    if turn and turn.owner.fighting and not turn.passed:
        if turn.unfinished or not (turn.spent(Cost.MAIN) or turn.spent(Cost.EITHER)):
            waiting.insert(0, turn.owner)
    if not turns.order.settled:  # the order is that of first deeds, and some have had none
        waiting += [one for one in fight.combatants.values() if one.fighting and one not in seats]
    number = max(1, turns.round)
    if not waiting:
        number, waiting = number + 1, [fight.combatants[name] for name in fight.initiative]
    names = tuple(one.name for one in waiting if one.fighting)
    return Dues(round=number, turn=names[:1], waiting=names, owed=owed)


def _owed_in_chat(fight: TryFight) -> Iterator[Owed]:
    order = fight.turns.order
    for name, one in fight.combatants.items():
        stance = fight.stances[name]
        if one.fighting and stance.unchecked_damage and stance.effect:
            yield Owed(name=name, what="concentration-check")
        if one.fighting and order.rolls and not order.stated and one not in order.rolls and not one.creature:
            yield Owed(name=name, what="initiative")


def _in_rounds(fight: OpenCloseFight) -> Dues:
    order = fight.order
    sides = [order.opening_side, 1 - order.opening_side]
    silent = [[name for name in fight.active(side) if name not in order.posted] for side in sides]
    owed = tuple(
        Owed(name=plan.action.actor, what="cover-roll")
        for plan in order.plans
        if plan.action.kind is Kind.COVER and plan.action.succeeded is None and not fight.attempts[plan.action.id].rolls
    )
    if any(silent) and (order.open or order.number):  # an ambush is not answered in its own round
        return Dues(round=order.number, turn=tuple(silent[0] or silent[1]), waiting=(*silent[0], *silent[1]), owed=owed)
    first, second = fight.active(order.next_to_open), fight.active(1 - order.next_to_open)
    return Dues(round=order.number + 1, turn=tuple(first), waiting=(*first, *second), owed=owed)


def _in_dnd(fight: DndFight) -> Dues:
    order = [name for name in dict.fromkeys((*fight.initiative, *fight.combatants)) if name in fight.combatants]
    playing = [name for name in order if fight.combatants[name].fighting or _is_dying(fight, name)]
    waiting = [name for name in playing if not _has_played(fight, name)]
    number = max(1, fight.round) + (not waiting)
    if not waiting:
        waiting = turn = playing
    elif fight.unfinished and fight.unfinished.actor in waiting:
        turn = [fight.unfinished.actor]
    else:
        turn = [fight.owner] if fight.owner in waiting and fight.owner in fight.acted else waiting
    # Where some have no place in the order, nothing tells who of them is first.
    turn = turn[:1] if set(turn) <= set(fight.initiative) else turn
    owed = tuple(_death_save(fight, name) for name in playing if _is_dying(fight, name))
    return Dues(round=number, turn=tuple(turn), waiting=tuple(waiting), owed=owed)


def _is_dying(fight: DndFight, name: str) -> bool:
    return fight.combatants[name].life is Life.DOWN and not fight.combatants[name].left


def _has_played(fight: DndFight, name: str) -> bool:
    standing = fight.standings[name]
    if fight.unfinished and fight.unfinished.actor == name:
        return False
    if standing.saved_this_turn or Condition.SURPRISED in standing.conditions:
        return True
    # A bot announces a turn before it is played.
    return name in fight.acted and (name != fight.owner or bool(standing.actions))


def _death_save(fight: DndFight, name: str) -> Owed:
    standing = fight.standings[name]
    if standing.tally_open:
        return Owed(name=name, what="death-save")
    return Owed(name=name, what="death-save", successes=standing.successes, failures=standing.failures)
