"""A fight under the `try` rulebook."""

from domain.cast import Character, House
from domain.chat.stance import Stance, Stances
from domain.chat.turns import Turn, Turns
from domain.combatant import Combatant
from domain.events import (
    ActionDeclared,
    Cost,
    DamageDealt,
    EdgeGiven,
    Event,
    FightBegan,
    FightEnded,
    HpStated,
    InitiativeRolled,
    Kind,
    Life,
    LifeStated,
    OrderStated,
    RoundAnnounced,
    TurnClaimed,
    TurnHinted,
    TurnPassed,
)
from domain.fight import Fight

DEFAULT_HP = 3
DEFAULT_SPEED = 6
TURNS_DOWN_BEFORE_DEATH = 3
OWN_TURN_COSTS = (Cost.MAIN, Cost.BONUS, Cost.EITHER)


def takes_own_turn(action: ActionDeclared) -> bool:
    return action.cost in OWN_TURN_COSTS or (action.kind is Kind.MOVE and action.cost is Cost.FREE)


class TryFight(Fight):
    DEFAULT_HP = DEFAULT_HP

    def __init__(self, began: FightBegan, house: House) -> None:
        super().__init__(began, house)
        self.turns = Turns()
        self.stances = Stances(Stance)
        self.ended: FightEnded | None = None
        self.recovering: dict[str, tuple[Event, int | None]] = {}  # how each fell, and when that fight ended
        self.distances_given = False

    @property
    def rounds(self) -> int:
        return self.turns.round

    @property
    def initiative(self) -> tuple[str, ...]:
        return self.turns.order.names()

    def not_checked(self) -> list[tuple[str, str]]:
        return [] if self.distances_given else [("move-too-far", "no-distances")]

    def follow(self, earlier: Fight) -> None:
        if isinstance(earlier, TryFight):
            self.recovering = {
                name: fall for name, fall in earlier.recovering.items() if name not in earlier.combatants
            }
            for name, fighter in earlier.combatants.items():
                if fighter.life is Life.TEMPORARILY_DEAD:
                    self.recovering[name] = (fighter.grounds[-1], earlier.ended.seconds if earlier.ended else None)

    def turn_count(self, name: str) -> int:
        return self.turns.begun[name]

    def speed(self, sheet: Character) -> int:
        speeds = (sheet.speed, self.house.default_speed, DEFAULT_SPEED)
        return next(speed for speed in speeds if speed is not None)

    def turn_of(self, action: ActionDeclared) -> Turn | None:
        """The turn that an action is spent from, if any."""
        turn = self.turns.turn
        return turn if turn and turn.owner.name == action.actor and takes_own_turn(action) else None

    def reach(self, event: Event) -> None:
        self.turns.proved = None
        match event:
            case ActionDeclared() if takes_own_turn(event):
                self._reach_action(self.combatants[event.actor], event)
            case TurnClaimed() if not event.by_gm:
                pass
            case TurnPassed() | TurnClaimed():
                fighter, turn = self.combatants[event.actor], self.turns.turn
                expected = fighter is self.turns.due() or (event.by_gm and isinstance(event, TurnClaimed))
                if fighter.life is Life.UP and expected and (not turn or turn.owner is not fighter or turn.actions):
                    self._begin_turn(fighter, event)
                    self.turns.trust()
            case RoundAnnounced():
                self.turns.announce(event.number)
                self._count_missed_turns()

    def apply(self, event: Event) -> None:
        super().apply(event)
        turn = self.turns.turn
        match event:
            case ActionDeclared():
                self._act(event)
            case TurnHinted() if turn:
                turn.hinted.add(self.combatants[event.actor])
            case TurnClaimed() if turn and not event.by_gm:
                turn.unfinished = True
            case TurnPassed() if turn:
                turn.passed |= turn.owner.name == event.actor
                turn.hinted.add(self.combatants[event.actor])
            case InitiativeRolled():
                self._roll_initiative(self.combatants[event.actor], event)
            case OrderStated():
                if not self.turns.order.settled and sum(self.turns.begun.values()) == 1:
                    self.turns.restart()
                self.turns.order.state([self.combatants[name] for name in event.order])
            case EdgeGiven():
                self.stances[event.subject].edge = event
            case FightEnded():
                self.ended = event

    def damage(self, event: DamageDealt) -> None:
        entries = len(self.ledger)
        super().damage(event)
        stance = self.stances[event.target]
        if stance.effect and len(self.ledger) > entries:
            stance.unchecked_damage = event

    def state_hp(self, event: HpStated) -> None:
        """After a GM's figure that the log contradicts, a return to the log's own count is no second slip."""
        subject = self.combatants[event.subject]
        counted, contradicted = subject.hp, not subject.could_have(event.hp)
        super().state_hp(event)
        if contradicted and event.by_gm and not event.doubts and counted is not None and subject.hp is not None:
            subject.overclaim = counted - subject.hp

    def state_life(self, event: LifeStated) -> None:
        super().state_life(event)
        subject = self.combatants[event.subject]
        credible = (
            event.by_gm or not self.turns.order.settled or self.turns.missed[subject] >= self._turns_allowed_down()
        )
        if event.life is Life.TEMPORARILY_DEAD and subject.life is Life.DOWN and credible:
            subject.life = Life.TEMPORARILY_DEAD
            del self.turns.missed[subject]

    def settle_life(self, subject: Combatant) -> None:
        super().settle_life(subject)
        if subject.life is Life.UP:
            del self.turns.missed[subject]
            return
        stance = self.stances[subject.name]
        stance.end_effect(subject.grounds[-1])
        stance.defending = stance.readied = stance.held = None
        self.stances.let_go(subject.name)

    def _reach_action(self, fighter: Combatant, action: ActionDeclared) -> None:
        if fighter.life is Life.DOWN and fighter.most and action.kind is not Kind.MOVE:
            self._stand_after_all(fighter, action)
        turn = self.turns.turn
        if fighter.life is not Life.UP:
            return
        if turn and turn.owner is fighter:
            moves_again = action.kind is Kind.MOVE and turn.hinted and turn.spent(Cost.MAIN)
            exhausted = turn.passed or moves_again or (action.cost is not Cost.FREE and turn.spent(action.cost))
            if not (exhausted and self.turns.others_could_have_acted(self.combatants.values())):
                return
        self._begin_turn(fighter, action)

    def _stand_after_all(self, fighter: Combatant, action: ActionDeclared) -> None:
        """They were down only by the likeliest reading, and play shows that another was right."""
        most, unbounded = fighter.most, fighter.max_hp is not None and fighter.most > fighter.max_hp
        self.set_hp(action, fighter, 1)
        fighter.most = most
        if unbounded:
            fighter.hp = fighter.max_hp = self.ledger[-1].hp = None

    def _begin_turn(self, fighter: Combatant, event: Event) -> None:
        if self.turns.enter(fighter, event):
            self.stances[fighter.name].begin_turn(event)
        self._count_missed_turns()

    def _turns_allowed_down(self) -> int:
        allowed = self.house.turns_down_before_death
        return TURNS_DOWN_BEFORE_DEATH if allowed is None else allowed

    def _count_missed_turns(self) -> None:
        while self.turns.silent:
            self.stances[self.turns.silent.pop().name].refresh()
        for fighter, missed in self.turns.missed.items():
            if fighter.life in (Life.DOWN, Life.TEMPORARILY_DEAD) and not fighter.creature:
                too_long = missed > self._turns_allowed_down()
                if too_long or self.turns.proved:
                    fighter.life = Life.TEMPORARILY_DEAD if too_long else Life.DOWN

    def _roll_initiative(self, fighter: Combatant, event: InitiativeRolled) -> None:
        turns = self.turns
        if not turns.order.rolls and not turns.order.stated:
            turns.restart()
            for stance in self.stances.values():
                stance.first_action = None
        turns.order.roll(fighter, event, waits=turns.turn is not None and (fighter.joined.newcomer or turns.round > 1))

    def _act(self, action: ActionDeclared) -> None:
        stance = self.stances[action.actor]
        if turn := self.turn_of(action):
            turn.take(action)
            if action.kind is not Kind.MOVE:
                stance.first_action = stance.first_action or action
        if action.cost is Cost.REACTION:
            stance.reaction = action
        elif action.cost is Cost.LEGENDARY:
            stance.legendary.append(action)
        elif action.cost is Cost.READIED:
            stance.readied, stance.lapsed = None, (stance.readied, action) if stance.readied else None
        if action.roll_count and action.kind is not Kind.CONCENTRATION_CHECK:
            stance.edge, stance.helped = None, False
        if action.kind is not Kind.CONCENTRATION_CHECK:
            for other in self.stances.values():
                other.unchecked_damage = None
        self.distances_given |= action.distance is not None
        if action.kind is Kind.OTHER and action.succeeded is not False and action.cost is not Cost.FREE:
            for fighter in self.combatants.values():  # it may have been aid or a blow, in unknown words
                fighter.gain(0, 0, 1 if action.roll_count else DEFAULT_HP)
                if action.roll_count and fighter.name != action.actor:
                    fighter.lose(0, 0, 1)
        self.stances.take_effect(action)
