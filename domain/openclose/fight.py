"""A fight under the open/close rules."""

from domain.cast import House
from domain.combatant import Combatant
from domain.events import (
    ActionDeclared,
    AmbushSprung,
    BledOut,
    DamageDealt,
    DefenceClaimed,
    DistanceStated,
    Doubt,
    Event,
    FightBegan,
    GapMet,
    HpRuled,
    HpStated,
    Kind,
    Life,
    LifeStated,
    Perk,
    PlaceStated,
    RollMade,
    RoundAction,
    RoundClosed,
    SideTaken,
    TurnTaken,
    Unread,
    WallStated,
)
from domain.fight import Fight
from domain.findings import Slip
from domain.openclose import grid, plans
from domain.openclose.declaring import declare
from domain.openclose.field import Field
from domain.openclose.plans import Plan
from domain.openclose.resolution import Blow, Resolution
from domain.openclose.rounds import Rounds

ACTIONS = 2
OVERKILL = 8
EXIT_DISTANCE = 6


class OpenCloseFight(Fight):
    DEFAULT_HP = 18

    def __init__(self, began: FightBegan, house: House) -> None:
        super().__init__(began, house)
        self.order = Rounds()
        self.field = Field()
        self.sides: dict[str, int] = {}
        self.perks: dict[str, tuple[Perk, ...]] = {}
        self.ambush: AmbushSprung | None = None
        self.blows: list[Blow] = []  # of the round last closed
        self.claims: list[DefenceClaimed] = []  # those that the event in hand lets us judge
        self.maybe_dead: set[str] = set()
        self.surely_dead: set[str] = set()
        self.leeway: dict[str, int] = {}
        self.slips: dict[str, dict[str, list[Slip]]] = {}  # noted by the checks, by fighter and check
        self.waiting_claims: list[DefenceClaimed] = []

    @property
    def rounds(self) -> int:
        return self.order.number

    @property
    def initiative(self) -> tuple[str, ...]:
        return tuple(self.order.first_order)

    def not_checked(self) -> list[tuple[str, str]]:
        if not self.field.measured:
            return [(rule, "no-map") for rule in ("out-of-range", "move-too-far", "through-wall", "early-exit")]
        return [] if self.field.walls else [("through-wall", "no-walls")]

    def foes(self, name: str) -> list[str]:
        return [other for other, side in self.sides.items() if side != self.sides[name]]

    def can_act(self, name: str) -> bool:
        fighter = self.combatants[name]
        return fighter.life is Life.UP or (fighter.life is Life.DOWN and Perk.ENDURANCE in self.perks[name])

    def active(self, side: int) -> list[str]:
        members = (name for name, own in self.sides.items() if own == side)
        return [name for name in members if self.can_act(name) and not self.combatants[name].left]

    def allowance(self, name: str) -> int:
        return 1 if self.order.number == 0 else self.combatants[name].sheet.actions or ACTIONS

    def stride(self, move: RoundAction) -> int | None:
        """How many cells a move may cover. None for an ability whose sheet does not say."""
        if move.ability:
            return move.spec.range if move.spec else None
        speed = self.combatants[move.actor].sheet.speed or self.house.default_speed or 1
        return 1 if move.kind is Kind.COVER else speed * move.points

    def reference(self, move: RoundAction) -> str:
        """The enemy whom a move is measured against."""
        foes = self.foes(move.actor)
        return next((name for name in move.targets if name in foes), foes[0] if len(foes) == 1 else "")

    def in_area(self, plan: Plan, name: str) -> bool | None:
        distance = self.field.to_cell(name, plan.aim) if plan.aim else None
        return distance.cells <= (plan.area or 0) if distance and distance.sure else None

    def denied(self, claim: DefenceClaimed) -> list[Blow]:
        """The blows that landed although the claim says otherwise."""
        own = [b for b in self.blows if claim.actor in (b.victim, b.defence.action.actor if b.defence else "")]
        if not claim.whole and any(not blow.landed for blow in own):
            return []
        moved = any(plan.action.kind is Kind.MOVE for plan in self.order.plans_of(claim.actor))
        return [blow for blow in own if blow.outcome == "hit" and (blow.fault or (moved and not blow.defence))]

    def reach(self, event: Event) -> None:
        self.claims = []
        if isinstance(event, RoundClosed):
            self._close(event)
        elif isinstance(event, DefenceClaimed):
            (self.waiting_claims if self.order.open else self.claims).append(event)

    def apply(self, event: Event) -> None:
        for claim in self.claims:
            for blow in self.denied(claim):
                self.combatants[blow.victim].overclaim += blow.damage
        match event:
            case SideTaken():
                self.sides[event.actor], self.perks[event.actor] = event.side, event.perks
            case TurnTaken():
                self.order.take(event, self.sides[event.actor])
                if Doubt.LINK in event.doubts:
                    self.field.blur([event.actor])
            case RoundAction():
                declare(self, event)
            case PlaceStated() if cell := grid.cell(event.cell):
                self.field.place(event.subject, cell, event)
            case DistanceStated():
                self.field.set_apart(*event.between, event.cells, event)
            case WallStated():
                self.field.walls.add(frozenset(filter(None, map(grid.cell, event.between))))
            case AmbushSprung():
                self.ambush = event
            case BledOut():
                self.combatants[event.subject].life = Life.DEAD
            case Unread() | GapMet():
                self._lose_track(event)
        super().apply(event)
        if isinstance(event, RollMade) and event.action is not None:
            attempt = self.attempts[event.action]
            self.last_rolls[attempt.action.actor] = attempt.rolls

    def damage(self, event: DamageDealt) -> None:
        """Blows are counted as the round closes. One that is claimed afterwards may be in the table's count."""
        self.combatants[event.target].lose(0, 0, event.amount or 0)

    def hurt(self, victim: Combatant, harm: tuple[int, int, int], action: ActionDeclared, closing: Event) -> None:
        least, likely, most = harm
        if self._kills(most, victim.least):
            self.maybe_dead.add(victim.name)
        if self._kills(least, victim.most):
            self.surely_dead.add(victim.name)
        dies = self._kills(likely, victim.hp or 0)
        victim.lose(least, likely, most)
        if likely:
            victim.grounds.append(action)
            self.record(closing, victim, -likely, "hit", action)
        if dies:
            victim.life = Life.DEAD

    def state_hp(self, event: HpStated) -> None:
        """A figure that disagrees with a doubtful count may be the right one."""
        subject = self.combatants[event.subject]
        if Doubt.AMOUNT in event.doubts and event.by_gm:
            self.set_hp(event, subject, event.hp)
        elif Doubt.AMOUNT in event.doubts:
            subject.least, subject.most = min(subject.least, event.hp), max(subject.most, event.hp)
        super().state_hp(event)

    def rule_hp(self, event: HpRuled) -> None:
        super().rule_hp(event)
        self.leeway.pop(event.subject, None)
        if event.hp:
            self.maybe_dead.discard(event.subject)
            self.surely_dead.discard(event.subject)

    def state_life(self, event: LifeStated) -> None:
        """A GM's call stands. A player's is taken only where the log leaves room for it."""
        subject = self.combatants[event.subject]
        if Doubt.ACTOR in event.doubts or event.life is Life.UP:
            return
        if subject.life is Life.UP and (event.by_gm or subject.least == 0):
            self.set_hp(event, subject, 0)
        if subject.life is Life.UP:
            return
        subject.most = 0
        if event.life is Life.DEAD and (event.by_gm or subject.name in self.maybe_dead):
            subject.life = Life.DEAD
            self.maybe_dead.add(subject.name)
        elif event.life is Life.DOWN and (event.by_gm or subject.name not in self.surely_dead):
            subject.life = Life.DOWN
            self.surely_dead.discard(subject.name)

    def _kills(self, damage: int, hp: int) -> bool:
        return damage > 0 and (hp == 0 or damage - hp >= (self.house.overkill or OVERKILL))

    def _close(self, event: RoundClosed) -> None:
        order = self.order
        self.blows = Resolution(self, event).run()
        for name, turn in order.posted.items():
            if Doubt.AMOUNT in turn.doubts:
                unused = max(1, self.allowance(name) - order.spent(name))
                abilities = self.combatants[name].sheet.ability
                most = max(plans.DEFAULT_DAMAGE, *(one.damage or 0 for one in abilities), 0)
                self.combatants[name].gain(0, 0, max((one.heal or 0 for one in abilities), default=0))
                for foe in self.foes(name):
                    self.combatants[foe].lose(0, 0, most * unused)
        while self.leeway:
            name, extra = self.leeway.popitem()
            self.combatants[name].gain(0, 0, extra)
        order.open = False
        self.claims, self.waiting_claims = self.waiting_claims, []

    def _lose_track(self, event: Event) -> None:
        """Anything may have happened in what was not read."""
        known = isinstance(event, Unread) and event.actor in self.sides
        self.field.blur([event.actor] if known else list(self.sides))
        for name, fighter in self.combatants.items():
            if name != event.actor or not known:
                fighter.lose(0, 0, plans.MOST_UNKNOWN if known else fighter.least)
                self.maybe_dead.add(name)
            if name == event.actor or not known:
                self.leeway[name] = plans.MOST_UNKNOWN
                fighter.gain(0, 0, plans.MOST_UNKNOWN)
