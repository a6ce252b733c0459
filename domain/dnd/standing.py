"""What a fighter has, has spent or suffers under 5e, beyond HP."""

from dataclasses import dataclass, field

from domain.events import Condition, Cost, DeathSaveRolled, Event, Feature, Kind, TurnAction
from domain.fight import HpChange

LONGEST_TURN = 40  # acts: where nobody else posts, one turn may seem to last for ever


@dataclass(slots=True)
class Standing:
    features: frozenset[Feature] = frozenset()
    features_complete: bool = False
    conditions: dict[Condition, Event] = field(default_factory=dict)
    turns: int = 0
    hindered_in_turn: int = 0  # how long a hindrance lasts is seldom said, so only the next turn is sure
    actions: list[TurnAction] = field(default_factory=list)  # of their latest turn
    reaction: TurnAction | None = None
    readied: TurnAction | None = None
    lapsed: tuple[Event, Event] | None = None  # a readied action, and what began the turn that ended it
    dodging: TurnAction | None = None
    pushed: TurnAction | None = None
    rolls_when_counted: int = 0  # how many rolls of damage the fight had when their HP was last stated
    last_change: HpChange | None = None
    hp_lost: int = 0  # less what was healed
    form_hp: int = 0
    temp_before: int = 0  # what the latest grant of temporary HP was added to, or replaced
    temp_grant: tuple[Event, int] | None = None
    successes: int = 0
    failures: int = 0
    tally_open: bool = False  # damage or an unseen save may have changed it
    last_save: DeathSaveRolled | None = None
    saved_this_turn: bool = False
    questioned: set[str] = field(default_factory=set)  # excesses that have had their one question

    def begin_turn(self, event: Event) -> None:
        self.turns += 1
        if self.readied:
            self.lapsed = (self.readied, event)
        self.actions = []
        self.reaction = self.readied = self.dodging = self.pushed = None

    def spent(self, cost: Cost) -> list[TurnAction]:
        return [action for action in self.actions if action.cost is cost and action.kind is not Kind.MOVE]

    def may_have(self, feature: Feature) -> bool:
        return feature in self.features or not self.features_complete

    def reset_saves(self) -> None:
        self.successes = self.failures = 0
        self.last_save, self.tally_open, self.saved_this_turn = None, False, False
