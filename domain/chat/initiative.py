"""The order of turns, as rolled, stated or merely played."""

from domain.combatant import Combatant
from domain.events import InitiativeRolled


class Initiative:
    def __init__(self) -> None:
        self.seats: list[Combatant] = []
        self.rolls: dict[Combatant, list[InitiativeRolled]] = {}
        self.waiting: list[Combatant] = []  # newcomers who have rolled, until the round ends
        self.loose: list[Combatant] = []  # seated where they first acted, in that order
        self.stated = False

    @property
    def settled(self) -> bool:
        return self.stated or len(self.rolls) > 1

    def names(self) -> tuple[str, ...]:
        if self.loose and len(self.loose) == len(self.seats):
            return tuple(fighter.name for fighter in self.loose)
        return tuple(fighter.name for fighter in self._with_waiting())

    def roll(self, fighter: Combatant, event: InitiativeRolled, *, waits: bool) -> None:
        if fighter in self.rolls and not self.tied_with(fighter):
            self.rolls[fighter] = [event]  # a second roll with no tie to break replaces the first
        else:
            self.rolls.setdefault(fighter, []).append(event)
        if fighter in self.loose:
            self.loose.remove(fighter)
        if waits and fighter not in self.seats:
            self.waiting += [] if fighter in self.waiting else [fighter]
        else:
            self.seats = self._placed([seat for seat in self.seats if seat is not fighter], fighter)

    def state(self, order: list[Combatant]) -> None:
        """Those named take, in the order given, the places that they hold between them."""
        self.admit()
        self.seats += [fighter for fighter in order if fighter not in self.seats]
        named = iter(order)
        self.seats = [next(named) if seat in order else seat for seat in self.seats]
        self.loose = [fighter for fighter in self.loose if fighter not in order]
        self.stated = True

    def admit(self) -> None:
        self.seats, self.waiting = self._with_waiting(), []

    def seat_loosely(self, fighter: Combatant, after: Combatant | None) -> None:
        self.seats.insert(self.seats.index(after) + 1 if after in self.seats else 0, fighter)
        self.loose.append(fighter)

    def tied_with(self, fighter: Combatant) -> list[Combatant]:
        """Those whose rolls so far leave the place between them and `fighter` open."""
        own = self._totals(fighter)
        level = [other for other, rolls in self.rolls.items() if own and rolls[0].total == own[0]]
        return [other for other in level if other is not fighter and self._totals(other)[: len(own)] == own]

    def swap(self, first: Combatant, second: Combatant) -> None:
        here, there = self.seats.index(first), self.seats.index(second)
        self.seats[here], self.seats[there] = second, first

    def _totals(self, fighter: Combatant) -> list[int]:
        return [roll.total for roll in self.rolls.get(fighter, ())]

    def _with_waiting(self) -> list[Combatant]:
        seats = self.seats
        for fighter in self.waiting:
            seats = self._placed(seats, fighter)
        return seats

    def _placed(self, seats: list[Combatant], fighter: Combatant) -> list[Combatant]:
        own = self._totals(fighter)
        slower = (at for at, seat in enumerate(seats) if seat in self.rolls and self._totals(seat) < own)
        place = next(slower, len(seats))
        return [*seats[:place], fighter, *seats[place:]]
