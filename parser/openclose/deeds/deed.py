"""A deed: what one clause says that its writer does, and how firmly it says so."""

from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto

from domain.cast import Ability
from domain.events import Kind
from parser.prose.clauses import Clause
from parser.roster import Person
from parser.vocabulary import Word

CARRIES = (Kind.MOVE, Kind.COVER)  # take their doer somewhere


class Firmness(IntEnum):
    COLOUR = 0  # may well be no action at all
    LIKELY = 1
    PLAIN = 2


class Reach(Enum):
    UNSAID = auto()
    RANGED = auto()
    MELEE = auto()
    LIKELY_MELEE = auto()  # only the verb suggests it

    @property
    def sure(self) -> bool:
        return self in (Reach.RANGED, Reach.MELEE)

    @property
    def close(self) -> bool:
        return self in (Reach.MELEE, Reach.LIKELY_MELEE)


@dataclass(slots=True, eq=False)
class Deed:
    kind: Kind
    clause: Clause
    at: int  # the word that it turns on
    firmness: Firmness = Firmness.PLAIN

    # What is done
    ability: Ability | None = None
    unlisted: bool = False  # the ability is not on the writer's sheet
    count: int = 1
    reach: Reach = Reach.UNSAID
    targets: list[Person] = field(default_factory=list)
    amount: int | None = None

    # Where it leads
    cell: str = ""
    origin: str = ""
    length: int | None = None
    gap: int | None = None  # the distance that it leaves
    heading: int = 0  # 1 is away

    # How it is worded
    slot: int | None = None  # "second action"
    follows: bool = False  # is said to come after another
    counted: bool = False  # the post gives the count
    priced: bool = False  # and its damage
    noun: bool = False
    told: bool = False  # in story, not as a declaration
    mechanics: bool = False
    guessed: bool = False  # from the shape of the clause, as its verb is not known
    doubted: bool = False

    @property
    def points(self) -> int:
        cost = self.ability.cost if self.ability else None
        if cost is not None:
            return self.count * (cost if isinstance(cost, int) else cost != "free")
        if self.ability and self.ability.kind == "ambush":
            return 0
        return 2 if self.kind is Kind.COVER else self.count

    @property
    def key(self) -> tuple[Kind, str]:
        return self.kind, self.ability.name if self.ability else ""

    @property
    def word(self) -> Word:
        return self.clause.text.words[self.at]

    @property
    def plain(self) -> bool:
        return self.firmness is Firmness.PLAIN

    @property
    def default_attack(self) -> bool:
        return self.kind is Kind.ATTACK and not self.ability

    def shares_sentence(self, clause: Clause) -> bool:
        return self.clause.passage is clause.passage


def points(deeds: list[Deed]) -> int:
    return sum(deed.points for deed in deeds)
