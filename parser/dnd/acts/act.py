"""An act, with all that has been said of it so far."""

from dataclasses import dataclass, field

from domain.events import Cost, Doubt, Kind, Mark
from parser.dnd.lines.says import Marker, Say, Stretch
from parser.roster import Person

_DEEDS = ("magic", "bonus-deed", "reaction-deed", "temporary")


@dataclass(slots=True, eq=False)
class Blow:
    """What one act does to one target."""

    target: Person
    saved: bool | None = None
    final: int | None = None  # as the table gave it
    final_say: Say | None = None
    priced_after: "Act | None" = None  # the latest act when `final` was given
    raw_was_told: bool = False
    was_scaled: bool = False  # halved or doubled in words
    unsure: bool = False
    closed: bool = False  # the target's HP has been stated since


@dataclass(slots=True, eq=False)
class Act:
    id: int
    say: Say
    actor: Person
    kind: Kind
    cost: Cost
    place: int  # of its post
    labelled: bool = False
    awaits_roll: bool = False
    rolled_as: int = 0  # among the attack rolls: a bonus attack may be declared before the main one is rolled
    words: Stretch | None = None  # the label of its roll
    after: list["Act"] = field(default_factory=list)  # what its turn held before it
    void: bool = False  # taken back
    senses: set[str] = field(default_factory=set)  # of the words that declare it
    marks: set[Mark] = field(default_factory=set)
    doubts: set[Doubt] = field(default_factory=set)
    blows: list[Blow] = field(default_factory=list)
    d20s: list[Marker] = field(default_factory=list)
    total: int | None = None
    natural: int | None = None
    totals: list[int] = field(default_factory=list)
    against: int | None = None  # the opposed total, or the DC of the save against it
    cover: int = 0
    distance: int | None = None
    repeats: "Act | None" = None
    called: bool | None = None
    call_say: Say | None = None
    call_doubted: bool = False
    damage: list[tuple[Say, Marker]] = field(default_factory=list)
    amount: int | None = None
    stray: int = 0  # of the amount, from dice that are not said to be damage
    damage_types: list[str] = field(default_factory=list)  # of each roll of damage; empty where none is named

    @property
    def damage_type(self) -> str:
        """It is "?" where the rolls are of several types, or may be."""
        return "?" if len(set(self.damage_types)) > 1 else "".join(self.damage_types[:1])

    @property
    def is_only_a_label(self) -> bool:
        """An action or a reaction is announced, with no deed that we know."""
        return self.kind is Kind.OTHER and self.awaits_roll and self.senses.isdisjoint(_DEEDS)

    @property
    def targets(self) -> list[Person]:
        return [blow.target for blow in self.blows]

    @property
    def target_ac(self) -> int | None:
        return self.blows[0].target.sheet.ac if self.blows else None

    @property
    def computed_hit(self) -> bool | None:
        if self.natural in (1, 20):
            return self.natural == 20
        return None if self.target_ac is None or self.total is None else self.total >= self.target_ac + self.cover

    @property
    def hit(self) -> bool | None:
        """As it was called, or else as it was rolled."""
        if self.kind is not Kind.ATTACK or self.void:
            return not self.void
        return self.computed_hit if self.called is None else self.called
