"""One fighter's health, with the range that a doubtful reading leaves open."""

from dataclasses import dataclass, field

from domain.cast import Character
from domain.events import CombatantJoined, Doubt, Event, Life

UNBOUNDED = 1_000_000


@dataclass(slots=True, eq=False)
class Combatant:
    """`hp` is the likeliest figure. Only a figure outside `least`..`most` is provably wrong."""

    name: str
    joined: CombatantJoined
    sheet: Character
    sheet_known: bool
    max_hp: int | None
    start_hp: int | None
    hp: int | None
    least: int
    most: int
    temp_hp: int = 0
    life: Life = Life.UP
    left: bool = False  # has yielded or fled
    fall_told: bool = False  # the log itself says that they are down
    grounds: list[Event] = field(default_factory=list)  # what `hp` rests on since the last agreed figure
    last_healing: Event | None = None  # until the next damage
    overclaim: int = 0  # by how much a wrong claim differed, so that its echoes are not new slips

    @classmethod
    def joining(cls, event: CombatantJoined, default_hp: int | None) -> "Combatant":
        sheet = event.sheet
        max_hp = sheet.hp or default_hp
        hp = max_hp if sheet.start_hp is None else sheet.start_hp
        if hp is not None and max_hp is not None:
            max_hp = max(hp, max_hp)
        guessed = hp is None or (event.creature and sheet.hp is None)
        return cls(
            name=event.actor,
            joined=event,
            sheet=sheet,
            sheet_known=event.sheet_known,
            max_hp=max_hp,
            start_hp=hp,
            hp=hp,
            least=1 if hp is None or guessed or Doubt.AMOUNT in event.doubts else hp,
            most=UNBOUNDED if hp is None or guessed else hp,
            life=Life.DOWN if hp == 0 else Life.UP,
            grounds=[event],
        )

    @property
    def creature(self) -> bool:
        return self.joined.creature

    @property
    def fighting(self) -> bool:
        return self.life is Life.UP and not self.left

    def could_have(self, hp: int) -> bool:
        return self.least <= hp <= self.most

    def lose(self, at_least: int, likely: int, at_most: int) -> None:
        self.least = max(0, self.least - at_most)
        self.most = max(0, self.most - at_least)
        if self.hp is not None:
            self.hp = max(0, self.hp - likely)
        if likely:
            self.last_healing = None

    def gain(self, at_least: int, likely: int, at_most: int) -> None:
        ceiling = UNBOUNDED if self.max_hp is None else self.max_hp
        self.least = min(ceiling, self.least + at_least)
        self.most = max(self.most, min(ceiling, self.most + at_most))
        if self.hp is not None:
            self.hp = min(ceiling, self.hp + likely)

    def agree_on(self, hp: int, event: Event) -> None:
        self.hp = self.least = self.most = hp
        self.grounds = [event]
        self.overclaim = 0

    def learn_maximum(self, max_hp: int) -> None:
        """The maximum was assumed and is now known: the damage taken so far stands."""
        if self.max_hp is not None and self.hp is not None and self.start_hp is not None:
            shift = max_hp - self.max_hp
            self.start_hp = max(0, self.start_hp + shift)
            self.hp = max(0, self.hp + shift)
            self.least = min(self.hp, max(0, self.least + shift))
            self.most = max(self.hp, min(max_hp, self.most + shift))
        self.max_hp = max_hp
