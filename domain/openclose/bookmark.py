"""A fold as it stood between two rounds, so that amending a late event does not cost a fold of the whole fight."""

from collections.abc import Iterable
from copy import copy
from typing import Any, TypeVar

from domain.events import Event, RollMade
from domain.openclose.fight import OpenCloseFight

State = TypeVar("State")


class Bookmark:
    """Set it just after a round has closed, when nothing can change the plans any more.

    What only grows is not copied. It is shared with the fold that goes on, and cut back on resuming, so resuming
    spoils that fold and every later bookmark. A new sheet restates the ledger, and spoils the earlier ones.
    """

    def __init__(self, fight: OpenCloseFight) -> None:
        self._fight = _twin(fight)
        order, grounds = fight.order, (fighter.grounds for fighter in fight.combatants.values())
        logs: list[list[Any]] = [fight.ledger, fight.steps, order.disputed, order.wrong_openings, *grounds]
        self._lengths = [(log, len(log)) for log in logs]
        self._attempts = len(fight.attempts)

    def resume(self, undone: Iterable[Event]) -> OpenCloseFight:
        """`undone`: the events that have been folded since."""
        attempts = self._fight.attempts
        for event in undone:
            if isinstance(event, RollMade) and event.action is not None:
                attempts[event.action].rolls.pop()
        while len(attempts) > self._attempts:
            attempts.popitem()
        for log, length in self._lengths:
            del log[length:]
        return _twin(self._fight)


def _twin(fight: OpenCloseFight) -> OpenCloseFight:
    twin = _with_own(fight, "sides", "perks", "last_rolls", "maybe_dead", "surely_dead", "leeway", "waiting_claims")
    twin.combatants = {name: copy(fighter) for name, fighter in fight.combatants.items()}
    twin.order = _with_own(fight.order, "posted", "plans", "first_order", "last_uses")
    twin.field = _with_own(fight.field, "cells", "gaps", "walls", "astray", "grounds")
    return twin


def _with_own(state: State, *collections: str) -> State:
    twin = copy(state)
    for name in collections:
        setattr(twin, name, getattr(state, name).copy())
    return twin
