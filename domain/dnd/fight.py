"""A fight under D&D 5e: rounds, each fighter's turns, and conditions."""

from domain.cast import House
from domain.dnd.health import DndHealth
from domain.dnd.standing import LONGEST_TURN
from domain.events import (
    Condition,
    ConditionStated,
    Cost,
    DamageRolled,
    DeathSaveRolled,
    Event,
    FeaturesKnown,
    FightBegan,
    HitCalled,
    HpStated,
    InitiativeRolled,
    Kind,
    Life,
    Mark,
    OrderStated,
    RoundAnnounced,
    SourceLacks,
    TurnAction,
    TurnBegan,
    TurnClaimed,
    TurnPassed,
)

OWN_TURN_COSTS = (Cost.MAIN, Cost.BONUS, Cost.EITHER, Cost.FREE)


class DndFight(DndHealth):
    def __init__(self, began: FightBegan, house: House) -> None:
        super().__init__(began, house)
        self.round = 0
        self.owner = ""
        self.unfinished: TurnClaimed | None = None  # a turn whose owner has said that there is more to come
        self.intrusion: TurnAction | None = None
        self.calls: dict[int, HitCalled] = {}
        self.rolled_damage: list[DamageRolled] = []
        self.damage_rolled_for: set[int] = set()  # actions
        self._surprised: set[str] = set()
        self._settled: set[str] = set()  # who owe no death save this round
        self._rolls: dict[str, int] = {}
        self._stated_order: tuple[str, ...] = ()
        self._acted: dict[str, None] = {}  # in this round
        self._first_actors: dict[str, None] = {}
        self._lacks: dict[str, str] = {}
        self._distances_given = False

    @property
    def rounds(self) -> int:
        return self.round

    @property
    def initiative(self) -> tuple[str, ...]:
        rolled = sorted(self._rolls, key=lambda name: -self._rolls[name])
        if set(self._stated_order) >= set(rolled) and self._stated_order:
            return self._stated_order
        return tuple(rolled or self._first_actors)

    @property
    def acted(self) -> tuple[str, ...]:
        """Those whose turn in this round has begun."""
        return tuple(self._acted)

    def goes_before(self, first: str, second: str) -> bool:
        order = self.initiative
        return first in order and second in order and order.index(first) < order.index(second)

    def not_checked(self) -> list[tuple[str, str]]:
        lacks = dict(self._lacks)
        if not self._distances_given:
            lacks = dict.fromkeys(("move-too-far", "out-of-range"), "no-distances") | lacks
        if any(fighter.sheet.ac is None for fighter in self.combatants.values()):
            lacks.setdefault("wrong-hit", "no-armour-class")
        if any(fighter.start_hp is None for fighter in self.combatants.values()):
            lacks.setdefault("hp-mismatch", "hidden-hp")
        return list(lacks.items())

    def turn_count(self, name: str) -> int:
        return self.standings[name].turns if name else 0

    def action(self, number: int) -> TurnAction:
        action = self.attempts[number].action
        assert isinstance(action, TurnAction)
        return action

    def apply(self, event: Event) -> None:
        super().apply(event)
        match event:
            case TurnAction():
                self._act(event)
            case TurnBegan():
                self._begin_turn(event)
            case TurnClaimed():
                self.unfinished, self.intrusion = event, None
            case DeathSaveRolled():
                self._settled.add(event.actor)
            case TurnPassed():
                self._settled.add(event.actor)
                self.standings[event.actor].saved_this_turn = True  # or the lack of it has been noted
                self.standings[event.actor].conditions.pop(Condition.SURPRISED, None)
                self.unfinished = None if self.unfinished and self.unfinished.actor == event.actor else self.unfinished
            case RoundAnnounced():
                self._begin_round(event.number or self.round + bool(self._acted or not self.round))
            case InitiativeRolled():
                self._rolls.setdefault(event.actor, event.total)
            case OrderStated():
                self._stated_order = event.order
            case ConditionStated() if event.holds:
                standing = self.standings[event.subject]
                standing.conditions[event.condition] = event
                if event.condition is Condition.SURPRISED:
                    self._surprised.add(event.subject)
                if event.condition is Condition.HINDERED:
                    standing.hindered_in_turn = standing.turns
            case ConditionStated():
                self.standings[event.subject].conditions.pop(event.condition, None)
            case FeaturesKnown():
                standing = self.standings[event.actor]
                standing.features, standing.features_complete = frozenset(event.features), event.complete
            case HitCalled():
                self.calls[event.action] = event
            case DamageRolled():
                self.rolled_damage.append(event)
                self.damage_rolled_for.add(event.action)
            case HpStated():
                self.standings[event.subject].rolls_when_counted = len(self.rolled_damage)
            case SourceLacks():
                self._lacks.update(dict.fromkeys(event.rules, event.reason))

    def _begin_round(self, number: int) -> None:
        if number != self.round or number == 1:
            while self._acted and self._surprised:
                self.standings[self._surprised.pop()].conditions.pop(Condition.SURPRISED, None)
            while self._settled:
                self.standings[self._settled.pop()].saved_this_turn = False
            self.round, self._acted, self.unfinished = number, {}, None

    def _begin_turn(self, event: TurnBegan) -> None:
        intrudes = self.unfinished is not None and self.unfinished.actor != event.actor
        if not self.round or (event.actor in self._acted and not intrudes):
            self._begin_round(self.round + 1)
        self.owner = event.actor
        self._acted[event.actor] = self._first_actors[event.actor] = None
        self.standings[event.actor].begin_turn(event)
        if self.unfinished and self.unfinished.actor == event.actor:
            self.unfinished = None

    def _act(self, action: TurnAction) -> None:
        standing, fighter = self.standings[action.actor], self.combatants[action.actor]
        self._distances_given |= action.distance is not None
        if fighter.life is not Life.UP and fighter.most and not fighter.fall_told:
            fighter.life, fighter.hp, fighter.least = (
                Life.UP,
                None,
                1,
            )  # down only by our count, and play shows it wrong
        if action.cost in OWN_TURN_COSTS:
            standing.actions.append(action)
            del standing.actions[:-LONGEST_TURN]
            if self.unfinished and action.cost is not Cost.FREE:
                own = self.unfinished.actor == action.actor
                self.intrusion = None if own else self.intrusion or action
        elif action.cost is not Cost.LEGENDARY:
            standing.reaction = action
        if action.cost is Cost.READIED:
            standing.readied = standing.lapsed = None
        if action.kind is Kind.READY:
            standing.readied, standing.lapsed = action, None
        elif action.kind is Kind.DEFEND:
            standing.dodging = action
        elif action.kind is Kind.MOVE:
            standing.pushed = None
            standing.conditions.pop(Condition.PRONE, None)
        if (action.kind is Kind.MOVE and (action.distance or Mark.AWAY in action.marks)) or (
            action.kind is Kind.ESCAPE and action.succeeded
        ):
            standing.conditions.pop(Condition.GRAPPLED, None)
        for target in action.targets if action.succeeded else ():
            if Mark.PUSHES in action.marks:
                self.standings[target].pushed = action
            elif action.kind is Kind.GRAPPLE:
                self.standings[target].conditions[Condition.GRAPPLED] = action
