"""Whose turn it is. Turns are rarely announced, so one ends when the next fighter begins to act."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from domain.chat.initiative import Initiative
from domain.combatant import Combatant
from domain.events import ActionDeclared, Cost, Event, Life, Mark

_KEPT_ACTIONS = 15


@dataclass(slots=True)
class Turn:
    owner: Combatant
    actions: list[ActionDeclared] = field(default_factory=list)
    hinted: set[Combatant] = field(default_factory=set)  # others who may have had their turn since it began
    passed: bool = False
    unfinished: bool = False  # its owner has said that there is more to come

    def take(self, action: ActionDeclared) -> None:
        """Someone who practises alone never ends their turn. The checks need only its first and its latest actions."""
        self.actions.append(action)
        if len(self.actions) > 2 * _KEPT_ACTIONS:
            del self.actions[_KEPT_ACTIONS]

    def spent(self, cost: Cost) -> list[ActionDeclared]:
        return [act for act in self.actions if act.cost is cost and Mark.MAY_BE_OFF_TURN not in act.marks]


@dataclass(slots=True)
class Jump:
    """A turn taken past others. They may have passed without a word, so it is a slip only if one then acts."""

    act: Event
    by: Combatant
    turn_before: Turn | None
    round_before: int
    seats_before: tuple[list[Combatant], list[Combatant]]
    skipped: list[Combatant] = field(default_factory=list)
    unfinished: list[Combatant] = field(default_factory=list)  # of those, the ones still due in the old round
    lying: list[Combatant] = field(default_factory=list)
    arriving: bool = False


class Turns:
    def __init__(self) -> None:
        self.order = Initiative()
        self.round = 0
        self.turn: Turn | None = None
        self.begun: Counter[str] = Counter()
        self.missed: Counter[Combatant] = Counter()  # turns come round while down
        self.silent: list[Combatant] = []  # turns just come round with no deed that was read
        self.proved: Jump | None = None  # the jump that the latest event showed to be a slip
        self._jump: Jump | None = None
        self._excused: set[Combatant] = set()  # took their next turn early

    def restart(self) -> None:
        """Initiative is rolled: what came before was the opening turn."""
        self.order = Initiative()
        self.round, self.turn, self._jump = 0, None, None

    def announce(self, number: int | None) -> None:
        if number is not None and number <= self.round:
            return
        if self.turn:
            self.silent += self._after(self.turn.owner)
            self.missed.update(seat for seat in self._after(self.turn.owner) if seat.life is not Life.UP)
        self.round = number or self.round + (self.turn is not None or not self.round)
        self.order.admit()
        self.turn = self._jump = None

    def due(self) -> Combatant | None:
        """Who comes next, if nobody passes."""
        owner = self.turn.owner if self.turn else None
        coming = [*self._after(owner), *self.order.seats]
        return next((seat for seat in coming if seat.fighting and seat is not owner), None)

    def is_round_played(self) -> bool:
        turn = self.turn
        return not turn or not any(seat.fighting and seat not in turn.hinted for seat in self._after(turn.owner))

    def others_could_have_acted(self, fighters: Iterable[Combatant]) -> bool:
        """Nobody else is left to take a turn, or each has done something that may have been one."""
        assert self.turn
        return all(
            other is self.turn.owner
            or not other.fighting
            or other in self.turn.hinted
            or (other.creature and other not in self.order.seats)
            for other in fighters
        )

    def enter(self, fighter: Combatant, event: Event) -> bool:
        """Give the turn to `fighter`. False where it is their broken turn that goes on."""
        jump, self._jump = self._jump, None
        if jump and fighter is not jump.by and self._undone(jump, fighter) and self.turn and self.turn.owner is fighter:
            return False
        self._advance(fighter, event)
        self.turn = Turn(fighter)
        self.begun[fighter.name] += 1
        self._excused.discard(fighter)
        return True

    def trust(self) -> None:
        """The table itself has moved the turn here, so nobody was jumped."""
        self._jump = self.proved = None

    def _undone(self, jump: Jump, fighter: Combatant) -> bool:
        before = jump.turn_before
        resumed = before is not None and before.owner is fighter and not before.passed and not before.spent(Cost.MAIN)
        broken_into = (
            resumed
            and before is not None
            and (before.unfinished or not before.actions or bool(jump.skipped) or self.due() is not fighter)
        )
        if fighter not in jump.skipped and not broken_into:
            return False
        self.turn, self.round = before, jump.round_before
        self.order.seats, self.order.waiting = jump.seats_before
        self.missed.subtract(jump.lying)
        self._excused.add(jump.by)
        self.proved = jump
        return True

    def _advance(self, fighter: Combatant, event: Event) -> None:
        order, owner = self.order, self.turn.owner if self.turn else None
        jump = Jump(event, fighter, self.turn, self.round, (list(order.seats), list(order.waiting)))
        self.round = self.round or 1
        if fighter not in order.seats and fighter not in order.waiting:
            if fighter.joined.newcomer and order.settled:
                jump.skipped = [seat for seat in self._after(owner) if self._owes_turn(seat)]
                jump.unfinished, jump.arriving = [*jump.skipped, *filter(None, [owner])], True
                self._jump = jump if owner else None
            order.seat_loosely(fighter, owner)
            return
        ahead = self._after(owner)
        if fighter not in ahead:
            self._pass_over(ahead, jump)
            jump.unfinished, jump.arriving = [*jump.skipped, *filter(None, [owner])], fighter in order.waiting
            self.round += 1
            order.admit()
            ahead = order.seats
        passed = ahead[: ahead.index(fighter)]
        if passed and not order.stated and (tied := [seat for seat in order.tied_with(fighter) if seat in passed]):
            order.swap(tied[0], fighter)
            passed = passed[: passed.index(tied[0])]
        self._pass_over(passed, jump)
        self._jump = jump if fighter is not owner and not (order.settled and fighter in order.loose) else None

    def _pass_over(self, seats: list[Combatant], jump: Jump) -> None:
        self.silent += seats
        for seat in seats:
            if seat.life is not Life.UP:
                self.missed[seat] += 1
                jump.lying.append(seat)
            elif self._owes_turn(seat):
                jump.skipped.append(seat)
            self._excused.discard(seat)

    def _owes_turn(self, seat: Combatant) -> bool:
        return seat.fighting and seat not in self._excused and not (self.order.settled and seat in self.order.loose)

    def _after(self, owner: Combatant | None) -> list[Combatant]:
        seats = self.order.seats
        return seats[seats.index(owner) + 1 :] if owner in seats else seats
