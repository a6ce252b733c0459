"""One fight's deeds to its events."""

from collections.abc import Sequence
from typing import Any, TypeVar

from domain import dice
from domain.cast import Character
from domain.events import (
    AnyEvent,
    CombatantJoined,
    Cost,
    DamageRolled,
    DeathSaveRolled,
    Doubt,
    InitiativeRolled,
    Kind,
    Life,
    LifeStated,
    OrderStated,
    RollMade,
    TurnAction,
    TurnBegan,
    Unread,
)
from domain.posts import Mode, Roll
from parser.tabletop import figures
from parser.tabletop.deeds import Deed, Purpose

SomeEvent = TypeVar("SomeEvent", bound=AnyEvent)

QUOTED = 200


class Scribe:
    """With no fight, it only lists the rolls."""

    def __init__(self, events: list[AnyEvent], fight: int | None) -> None:
        self._events = events
        self._fight = fight
        self._fighters: set[str] = set()
        self._initiative: dict[str, float] = {}
        self._dying: set[str] = set()
        self._owner = ""  # whose turn it seems to be
        self._action: int | None = None  # their latest
        self._unanswered: list[TurnAction] = []  # their attacks that have no damage yet
        self._usual: dict[tuple[str, str], tuple[int, int]] = {}  # a fighter's weapon, when the hit is not critical

    def write(self, kind: type[SomeEvent], deed: Deed, /, **fields: Any) -> SomeEvent:
        # A report may be shown to players, so it never quotes what they were not shown.
        quote = "" if deed.post.secret else deed.post.text[:QUOTED]
        usual: dict[str, Any] = {"quote": quote, "actor": deed.actor, "by_gm": deed.creature, "inferred": deed.inferred}
        event = kind(fight=self._fight, post=deed.post.id, **usual | fields)
        self._events.append(event)
        return event

    def read(self, deed: Deed) -> None:
        action = self._read_combat(deed) if self._fight is not None and deed.is_combat else None
        if not deed.post.rolls:
            self.write(Unread, deed)
        for roll in deed.post.rolls:
            if roll.verified or not deed.post.secret:
                self.write(RollMade, deed, roll=roll, action=action, doubts=_doubts(roll, deed))

    def _read_combat(self, deed: Deed) -> int | None:
        """Gives the action that its rolls belong to."""
        if deed.actor not in self._fighters:
            self._fighters.add(deed.actor)
            # The cast file's HP is left out: with no damage in the log, it would pass for the final figure.
            self.write(CombatantJoined, deed, sheet=Character(name=deed.actor), creature=deed.creature)
        if rolls := deed.rolls(Purpose.INITIATIVE):
            self._roll_initiative(deed, figures.counted(rolls) or rolls[0])
            return None
        if deed.actor != self._owner:
            self._owner, self._action, self._unanswered = deed.actor, None, []
            self.write(TurnBegan, deed, inferred=True, doubts=(Doubt.TURN,))
        if rolls := deed.rolls(Purpose.DEATH_SAVE):
            self._save(deed, figures.counted(rolls) or rolls[0])
            return None
        if deed.actor in self._dying:  # so someone has healed them, which the chat does not show
            self._dying.remove(deed.actor)
            self.write(
                LifeStated, deed, subject=deed.actor, life=Life.UP, by_gm=True, inferred=True, doubts=(Doubt.KIND,)
            )
        if rolls := deed.rolls(Purpose.ATTACK):
            self._unanswered.append(self._act(deed, Kind.ATTACK, rolls))
        if rolls := deed.rolls(Purpose.DAMAGE):
            self._roll_damage(deed, rolls)
        return self._action

    def _roll_initiative(self, deed: Deed, roll: Roll) -> None:
        self._initiative[deed.actor] = figures.with_tie_breaker(roll, deed.post)
        self.write(InitiativeRolled, deed, total=roll.total or 0)
        order = sorted(self._initiative, key=self._initiative.__getitem__, reverse=True)
        self.write(OrderStated, deed, order=tuple(order), inferred=True)

    def _save(self, deed: Deed, roll: Roll) -> None:
        self._dying.add(deed.actor)
        self.write(DeathSaveRolled, deed, total=roll.total or 0, natural=dice.natural(roll))

    def _act(self, deed: Deed, kind: Kind, rolls: Sequence[Roll]) -> TurnAction:
        """The chat does not show what an action cost, so none is charged."""
        roll = figures.counted(rolls) if kind is Kind.ATTACK and not deed.inferred else None
        self._action = len(self._events)
        return self.write(
            TurnAction,
            deed,
            id=self._action,
            kind=kind,
            cost=Cost.FREE,
            ability="" if deed.post.secret else figures.weapon(rolls[0]),
            total=roll.total if roll else None,
            natural=dice.natural(roll) if roll and not deed.post.secret else None,
            doubts=(Doubt.COST, Doubt.TARGET, Doubt.TURN, *([Doubt.KIND] if deed.inferred else [])),
        )

    def _roll_damage(self, deed: Deed, rolls: Sequence[Roll]) -> None:
        critical, (count, modifier) = figures.is_critical(rolls), figures.dice_and_modifier(rolls)
        weapon = figures.weapon(rolls[0]) if " - " in rolls[0].label else ""
        fitting = [attack for attack in self._unanswered if weapon in ("", attack.ability)]
        if not fitting:
            if self._action is None or weapon:
                self._act(deed, Kind.EFFECT, rolls)
            return
        # Of several attacks, the damage goes to the one that makes it lawful.
        attack = (max if critical else min)(reversed(fitting), key=lambda attack: attack.natural or 0)
        self._unanswered.remove(attack)
        self._action, usual = attack.id, self._usual.get((deed.actor, attack.ability))
        if not critical and attack.natural not in (None, 20):
            self._usual[deed.actor, attack.ability] = count, modifier
        if not deed.post.secret and not deed.inferred:
            amount = sum(roll.total or 0 for roll in rolls)
            fields = {"amount": amount, "dice": count, "modifier": modifier, "usual": usual, "critical": critical}
            self.write(DamageRolled, deed, action=attack.id, doubts=(Doubt.LINK,), **fields)


def _doubts(roll: Roll, deed: Deed) -> tuple[Doubt, ...]:
    """Anyone may have spoilt a copy, and a typed result may be that of real dice on a desk."""
    if roll.verified or (roll.verified is False and deed.post.mode is Mode.ROLL):
        return ()
    return Doubt.KIND, Doubt.AMOUNT
