"""What every fight has, under any rulebook or none: fighters, attempts, and HP with its ledger."""

from dataclasses import dataclass, field
from typing import ClassVar

from msgspec.structs import replace

from domain.cast import House
from domain.combatant import Combatant
from domain.events import (
    ActionDeclared,
    CombatantJoined,
    CombatantLeft,
    DamageDealt,
    Doubt,
    Event,
    FightBegan,
    HealingDone,
    HpRuled,
    HpStated,
    Life,
    LifeStated,
    ResultNarrated,
    RollMade,
    SheetPosted,
)
from domain.findings import Fall

NO_HARM = (0, 0, 0)


@dataclass(slots=True)
class Attempt:
    action: ActionDeclared
    rolls: list[RollMade] = field(default_factory=list)
    narrations: list[ResultNarrated] = field(default_factory=list)


@dataclass(slots=True)
class HpChange:
    event: Event
    round: int
    name: str
    change: int
    hp: int | None
    cause: str
    source: str
    action: ActionDeclared | None = None


@dataclass(frozen=True, slots=True)
class Step:
    """An action at its place in a round, where the rulebook resolves a round all at once."""

    action: ActionDeclared
    round: int
    rank: int  # equal ranks resolve together; 0 is a move, which waits for nothing
    reason: str
    outcome: str
    target: str = ""


class Fight:
    """A fold of one fight's events. For each: `reach` moves time on to it, the checks look, `apply` lets it happen.

    An unlawful act is applied like any other. Nothing here raises on one.
    """

    DEFAULT_HP: ClassVar[int | None] = None

    def __init__(self, began: FightBegan, house: House) -> None:
        self.began = began
        self.house = house
        self.combatants: dict[str, Combatant] = {}
        self.attempts: dict[int, Attempt] = {}
        self.last_rolls: dict[str, list[RollMade]] = {}  # of each roller's latest attempt
        self.ledger: list[HpChange] = []
        self.steps: list[Step] = []
        self.fell_elsewhere: dict[str, Fall] = {}  # those who come from a temporary death in another thread

    @property
    def rounds(self) -> int:
        return 0

    @property
    def initiative(self) -> tuple[str, ...]:
        return ()

    def not_checked(self) -> list[tuple[str, str]]:
        """The rules that this log gave no means to check, each with a reason's key."""
        return []

    def follow(self, earlier: "Fight") -> None:
        """Take over what outlasts an earlier fight."""

    def turn_count(self, name: str) -> int:
        """How many turns a fighter has begun. A grant that does not last is measured in these."""
        return self.rounds

    def reach(self, event: Event) -> None:
        pass

    def apply(self, event: Event) -> None:
        match event:
            case ActionDeclared():
                self.attempts[event.id] = Attempt(event)
                self.combatants[event.actor].left = False
            case RollMade():
                self._note_roll(event)
            case ResultNarrated():
                self.attempts[event.action].narrations.append(event)
            case DamageDealt():
                self.damage(event)
            case HealingDone():
                self.heal(event)
            case HpStated():
                self.state_hp(event)
            case HpRuled():
                self.rule_hp(event)
            case LifeStated():
                self.state_life(event)
            case CombatantJoined():
                default = self.house.default_hp or self.DEFAULT_HP
                self.combatants[event.actor] = Combatant.joining(event, default)
            case SheetPosted():
                self._change_sheet(event)
            case CombatantLeft():
                self.combatants[event.actor].left = True

    def action_of(self, event: DamageDealt | HealingDone) -> ActionDeclared | None:
        return None if event.action is None else self.attempts[event.action].action

    def damage(self, event: DamageDealt) -> None:
        target, action = self.combatants[event.target], self.action_of(event)
        by_rule = action.harm if action and action.harm else NO_HARM
        at_least, likely, at_most = by_rule if event.amount is None else (event.amount,) * 3
        if event.doubts:
            at_least = 0
        if Doubt.TARGET in event.doubts:
            for other in self.combatants.values():
                if (
                    other is not target
                    and other.creature == target.creature
                    and (action is None or other.name != action.actor)
                ):
                    other.lose(0, 0, at_most)
        target.lose(at_least, likely, at_most)
        if likely:
            self.record(event, target, -likely, "hit" if action else "harm", action)

    def heal(self, event: HealingDone) -> None:
        target = self.combatants[event.target]
        if target.life is Life.DEAD:
            return
        unstated = 1 if self.house.unstated_healing is None else self.house.unstated_healing
        amount = unstated if event.amount is None else event.amount
        at_most = amount + 2 if Doubt.AMOUNT in event.doubts else amount
        target.gain(0 if set(event.doubts) - {Doubt.AMOUNT} else amount, amount, at_most)
        target.last_healing = event
        if amount:
            self.record(event, target, amount, "healing", self.action_of(event))

    def state_hp(self, event: HpStated) -> None:
        """A GM's figure is continued from. A player's is taken only where the log leaves room for it."""
        subject = self.combatants[event.subject]
        if event.doubts:
            return
        hp = event.hp if subject.max_hp is None or subject.most > subject.max_hp else min(event.hp, subject.max_hp)
        if event.by_gm or subject.could_have(event.hp):
            self.set_hp(event, subject, hp)
        elif subject.hp is not None:
            subject.overclaim = event.hp - subject.hp

    def rule_hp(self, event: HpRuled) -> None:
        """A ruling outranks the count, the maximum and a death. The ledger shows it even where nothing changes."""
        subject = self.combatants[event.subject]
        change = 0 if subject.hp is None else event.hp - subject.hp
        subject.agree_on(event.hp, event)
        subject.last_healing, subject.fall_told = None, not event.hp
        if subject.max_hp is not None and event.hp > subject.max_hp:
            subject.max_hp = None
        self.record(event, subject, change, "ruled")

    def state_life(self, event: LifeStated) -> None:
        subject = self.combatants[event.subject]
        if event.life is Life.UP:
            if subject.life is Life.DOWN and (event.by_gm or subject.most):
                self.set_hp(event, subject, 1)
            return
        if subject.life is Life.UP:
            if not event.by_gm and subject.least and event.actor != subject.name:
                return
            most = subject.most
            self.set_hp(event, subject, 0)
            if not event.by_gm or event.doubts:
                subject.most = most  # it may be colour, so acting again would prove nothing
        elif not event.doubts:
            subject.most = 0
        subject.fall_told = True
        if event.life is Life.DEAD and (event.by_gm or subject.creature):
            subject.life = Life.DEAD

    def set_hp(self, event: Event, subject: Combatant, hp: int) -> None:
        before = subject.hp
        subject.agree_on(hp, event)
        if subject.max_hp is not None and hp > subject.max_hp:
            subject.max_hp = None
        if before is not None and before != hp:
            self.record(event, subject, hp - before, "stated")
        else:
            self.settle_life(subject)

    def record(
        self, event: Event, subject: Combatant, change: int, cause: str, action: ActionDeclared | None = None
    ) -> None:
        if subject.grounds[-1] is not event:
            subject.grounds.append(event)
        source = action.actor if action else event.actor
        self.ledger.append(HpChange(event, self.rounds, subject.name, change, subject.hp, cause, source, action))
        self.settle_life(subject)

    def settle_life(self, subject: Combatant) -> None:
        """Bring life in line with HP."""
        if subject.hp == 0 and subject.life is Life.UP:
            subject.life = Life.DOWN
        elif subject.hp:
            subject.life, subject.fall_told = Life.UP, False

    def learn_maximum(self, subject: Combatant, max_hp: int) -> None:
        """A maximum that was only assumed is stated: restate the ledger from it, unless a ruling has set the count."""
        if any(change.name == subject.name and change.cause == "ruled" for change in self.ledger):
            subject.max_hp, subject.sheet = max(max_hp, subject.hp or 0), replace(subject.sheet, hp=max_hp)
            return
        shift = max_hp - (subject.max_hp or max_hp)
        subject.learn_maximum(max_hp)
        subject.sheet = replace(subject.sheet, hp=max_hp)
        for change in self.ledger:
            if change.name == subject.name and change.hp is not None:
                change.hp = max(0, change.hp + shift)
        self.settle_life(subject)

    def _note_roll(self, event: RollMade) -> None:
        if event.action is None:
            self.last_rolls[event.actor] = [event]
        else:
            rolls = self.last_rolls[event.actor] = self.attempts[event.action].rolls
            rolls.append(event)

    def _change_sheet(self, event: SheetPosted) -> None:
        subject = self.combatants[event.actor]
        if event.sheet.hp and event.sheet.hp != subject.sheet.hp:
            self.learn_maximum(subject, event.sheet.hp)
        start_hp = event.sheet.start_hp
        if start_hp is not None and start_hp != subject.sheet.start_hp and len(subject.grounds) == 1:
            subject.start_hp = start_hp
            subject.agree_on(start_hp, event)
        subject.sheet, subject.sheet_known = event.sheet, event.sheet_known
