"""A declared action as it waits for the round's end: how fast it is, and whom it reaches."""

from dataclasses import dataclass
from typing import NamedTuple

from domain.events import Doubt, Kind, Mark, RoundAction
from domain.openclose import grid
from domain.openclose.field import Distance, Field

DEFAULT_DAMAGE = 2
DEFAULT_RANGE = 4
MOST_UNKNOWN = 12  # what an action that nobody has described may deal or heal
DEFENCES = (Kind.DEFEND, Kind.COVER, Kind.SHIELD)


class Priority(NamedTuple):
    """The smaller resolves first."""

    needs_concentration: bool
    no_reflexes: bool
    slot: int = 0
    no_defence: bool = False
    full_concentration: bool = False

    @property
    def reason(self) -> str:
        if not self.needs_concentration:
            return "no-concentration"
        if not self.no_reflexes:
            return "reflexes"
        manner = "defence" if not self.no_defence else "full" if self.full_concentration else "partial"
        return f"{('first', 'second', 'extra')[min(self.slot, 2)]}-{manner}"


@dataclass(frozen=True, slots=True)
class Reach:
    """What lies between an action and its target as it is declared."""

    distance: Distance | None
    limit: int | None
    walled: bool

    @property
    def too_far(self) -> bool:
        return self.distance is not None and self.limit is not None and self.distance.cells > self.limit


@dataclass(slots=True, eq=False)
class Plan:
    action: RoundAction
    round: int
    priority: Priority
    reach: Reach
    victims: tuple[str, ...]
    aim: grid.Cell | None
    irregular: bool  # a slip, so the table may have left it out of its count
    while_down: bool
    resolved: bool = False

    @property
    def disputed(self) -> bool:
        """It is a slip, and the thread has not shown whether the table counted it."""
        return self.action.counted is None and (self.irregular or self.reach.too_far or self.reach.walled)

    @property
    def counts(self) -> bool:
        """A slip has its effect, but for one that surely falls short."""
        if self.action.counted is not None:
            return self.action.counted
        return not (self.reach.too_far and self.reach.distance and self.reach.distance.sure)

    @property
    def area(self) -> int | None:
        return self.action.spec.area if self.action.spec else None

    @property
    def amount(self) -> tuple[int, int, int]:
        """Its damage or healing: at least, most likely, at most."""
        declared, due = self.action.declared, due_amount(self.action)
        if due is None:
            return (0, 0, MOST_UNKNOWN) if declared is None else (0, declared, declared)
        likely = due if declared is None else declared
        most = MOST_UNKNOWN if Doubt.AMOUNT in self.action.doubts else 0
        return min(due, likely), likely, max(due, likely, most)


def due_amount(action: RoundAction) -> int | None:
    if action.spec:
        return action.spec.heal if action.kind is Kind.HEAL else action.spec.damage
    return DEFAULT_DAMAGE if action.kind is Kind.ATTACK and not action.ability else None


def moves(action: RoundAction) -> bool:
    """A defence may carry its user somewhere too."""
    if action.kind in (Kind.COVER, Kind.DEFEND):
        return bool(action.cell) or action.gap is not None or action.distance is not None
    return action.kind is Kind.MOVE


def priority(action: RoundAction, spent: int, reflexes: bool) -> Priority:
    concentration = action.spec.concentration if action.spec else None
    needs = concentration not in ("none", False)
    if reflexes:
        return Priority(needs, no_reflexes=False)
    slot = 0 if action.points > 1 else spent
    return Priority(needs, True, slot, action.kind not in DEFENCES, concentration == "full")


def reach(action: RoundAction, field: Field) -> Reach:
    if action.kind not in (Kind.ATTACK, Kind.HEAL, Kind.SHIELD, Kind.EFFECT):
        return Reach(None, None, False)
    aim = aim_of(action, field)
    distance = field.to_cell(action.actor, aim) if aim and action.cell else None
    if distance is None and action.targets and not action.cell:
        distance = field.between(action.actor, action.targets[0])
    start = field.cells.get(action.actor)
    return Reach(distance, _limit(action), bool(start and aim and grid.wall_in_line(start, aim, field.walls)))


def aim_of(action: RoundAction, field: Field) -> grid.Cell | None:
    return grid.cell(action.cell) or (field.cells.get(action.targets[0]) if action.targets else None)


def _limit(action: RoundAction) -> int | None:
    if action.spec and action.spec.range is not None:
        # An area aimed at a person may be centred short of them.
        return action.spec.range + (0 if action.cell else action.spec.area or 0)
    if action.ability or action.kind is Kind.HEAL:
        return None
    return 0 if action.kind is Kind.SHIELD or Mark.MELEE in action.marks else DEFAULT_RANGE
