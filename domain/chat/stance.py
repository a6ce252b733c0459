"""What a fighter has set up, spent or suffered, beyond HP."""

from dataclasses import dataclass, field

from domain.events import ActionDeclared, DamageDealt, EdgeGiven, Event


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
        self.defending = self.readied = self.reaction = self.pushed = None
        self.legendary = []

    def end_effect(self, cause: Event) -> None:
        if self.effect:
            self.ended_effects[self.effect.ability] = cause
        self.effect = self.unchecked_damage = None
