"""What a fighter has set up, spent or suffered, beyond HP."""

from collections import defaultdict
from dataclasses import dataclass, field

from domain.events import ActionDeclared, DamageDealt, EdgeGiven, Event, Kind, Mark


@dataclass(slots=True)
class Stance:
    first_action: ActionDeclared | None = None  # after the opening turn
    defending: ActionDeclared | None = None
    readied: ActionDeclared | None = None
    lapsed: tuple[ActionDeclared, Event] | None = None  # a readied action, and what began the turn that ended it
    reaction: ActionDeclared | None = None
    legendary: list[ActionDeclared] = field(default_factory=list)
    held: ActionDeclared | None = None
    pushed: ActionDeclared | None = None  # until they move by choice
    hastened: bool = False
    helped: bool = False
    edge: EdgeGiven | None = None
    effect: ActionDeclared | None = None
    ended_effects: dict[str, Event] = field(default_factory=dict)
    unchecked_damage: DamageDealt | None = None

    def begin_turn(self, event: Event) -> None:
        if self.readied:
            self.lapsed = (self.readied, event)
        self.readied = None
        self.refresh()

    def refresh(self) -> None:
        """A turn gives these back even when it passes without a word."""
        self.defending = self.reaction = self.pushed = None
        self.legendary = []

    def end_effect(self, cause: Event) -> None:
        if self.effect:
            self.ended_effects[self.effect.ability] = cause
        self.effect = self.unchecked_damage = None


class Stances(defaultdict[str, Stance]):
    """Every fighter's, by name."""

    def let_go(self, holder: str) -> None:
        for stance in self.values():
            if stance.held and stance.held.actor == holder:
                stance.held = None

    def take_effect(self, action: ActionDeclared) -> None:
        stance, worked = self[action.actor], action.succeeded is not False
        match action.kind:
            case Kind.MOVE:
                stance.pushed = stance.held = None
                self.let_go(action.actor)
            case Kind.DEFEND if worked:
                stance.defending = action
            case Kind.READY:
                stance.readied, stance.lapsed = action, None
            case Kind.ESCAPE if worked:
                stance.held = None
            case Kind.RELEASE:
                self.let_go(action.actor)
            case Kind.CONCENTRATION_CHECK if worked:
                stance.unchecked_damage = None
            case Kind.CONCENTRATION_CHECK | Kind.DROP_EFFECT:
                stance.end_effect(action)
        stance.hastened |= Mark.HASTENS in action.marks
        stance.ended_effects.pop(action.ability, None)
        if worked and Mark.SUSTAINED in action.marks:
            if Mark.KEEPS_EFFECT not in action.marks and stance.effect and stance.effect.ability != action.ability:
                stance.end_effect(action)
            stance.effect = action
        for target in action.targets if worked else ():
            if action.kind is Kind.GRAPPLE:
                self[target].held = action
            elif action.kind is Kind.HELP:
                self[target].helped = True
            elif Mark.PUSHES in action.marks:
                self[target].pushed, self[target].held = action, None
                self.let_go(target)
