"""Who opens and who closes, and what each fighter has declared."""

from dataclasses import dataclass, field

from domain.cast import Ability
from domain.events import RoundAction, TurnTaken
from domain.openclose.plans import Plan


@dataclass(slots=True)
class Rounds:
    number: int = 0
    open: bool = False
    opening: TurnTaken | None = None
    opening_side: int = 0
    posted: dict[str, TurnTaken] = field(default_factory=dict)
    plans: list[Plan] = field(default_factory=list)  # of this round
    disputed: list[Plan] = field(default_factory=list)  # of any round
    wrong_openings: list[TurnTaken] = field(default_factory=list)
    first_order: list[str] = field(default_factory=list)
    first_number: int | None = None
    last_uses: dict[tuple[str, str], Plan] = field(default_factory=dict)  # by fighter and ability

    @property
    def next_to_open(self) -> int:
        """The roles swap as played. An ambusher opens round 1 as well."""
        return self.opening_side if self.number == 0 else 1 - self.opening_side

    def begins_round(self, turn: TurnTaken) -> bool:
        return self.opening is None or turn.round != self.number

    def take(self, turn: TurnTaken, side: int) -> None:
        if self.begins_round(turn):
            if self.opening and side != self.next_to_open:
                self.wrong_openings.append(turn)
            self.number, self.opening, self.opening_side = turn.round, turn, side
            self.posted, self.plans = {}, []
        self.open = True
        self.posted.setdefault(turn.actor, turn)
        if turn.round and self.first_number in (None, turn.round):
            self.first_number = turn.round
            if turn.actor not in self.first_order:
                self.first_order.append(turn.actor)

    def plans_of(self, name: str) -> list[Plan]:
        return [plan for plan in self.plans if plan.action.actor == name]

    def spent(self, name: str) -> int:
        return sum(plan.action.points for plan in self.plans_of(name))

    def cooling(self, action: RoundAction) -> Plan | None:
        """The use that this ability has yet to recover from."""
        return self.unready(action.actor, action.spec, self.number) if action.spec else None

    def unready(self, name: str, ability: Ability, number: int) -> Plan | None:
        """The use that keeps an ability from being ready in this round."""
        use = self.last_uses.get((name, ability.name))
        return use if use and ability.cooldown and number <= use.round + ability.cooldown else None

    def add(self, plan: Plan) -> None:
        # A use that came too early does not restart the count, or the lawful one after it would be blamed too.
        if plan.action.ability and not self.cooling(plan.action):
            self.last_uses[plan.action.actor, plan.action.ability] = plan
        self.plans.append(plan)
        if plan.disputed:
            self.disputed.append(plan)
