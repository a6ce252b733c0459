"""The events that only the open/close rules have."""

from enum import StrEnum

from domain.cast import Ability
from domain.events.common import ActionDeclared, Event


class Perk(StrEnum):
    """A passive ability that the open/close rules name."""

    REFLEXES = "reflexes"
    ENDURANCE = "endurance"
    REVENANT = "revenant"


class SideTaken(Event, frozen=True, kw_only=True, tag="side-taken.v1"):
    side: int  # 0 for those who start the fight, 1 for the others
    perks: tuple[Perk, ...] = ()


class TurnTaken(Event, frozen=True, kw_only=True, tag="turn-taken.v1"):
    """The actor posts their part of a round. It may hold a blow that was not read (AMOUNT), or a move (LINK)."""

    round: int


class RoundAction(ActionDeclared, frozen=True, kw_only=True, tag="round-action.v1"):
    """An action that waits for the round's end, or a move. `distance` is how far a move is said to go."""

    points: int = 1  # the actions that it costs
    spec: Ability | None = None
    cell: str = ""  # where a move ends, or an attack is aimed
    gap: int | None = None  # the distance to the target that a move is said to leave
    declared: int | None = None  # the damage or healing that the post names
    counted: bool | None = None  # whether the table's own figures include an unlawful one, with hindsight


class RoundClosed(Event, frozen=True, kw_only=True, tag="round-closed.v1"):
    """All that was declared takes effect."""


class PlaceStated(Event, frozen=True, kw_only=True, tag="place-stated.v1"):
    subject: str
    cell: str


class DistanceStated(Event, frozen=True, kw_only=True, tag="distance-stated.v1"):
    between: tuple[str, str]
    cells: int


class WallStated(Event, frozen=True, kw_only=True, tag="wall-stated.v1"):
    between: tuple[str, str]


class AmbushSprung(Event, frozen=True, kw_only=True, tag="ambush-sprung.v1"):
    able: bool | None  # has a way to appear suddenly; None where no sheet tells
    planned: bool


class DefenceClaimed(Event, frozen=True, kw_only=True, tag="defence-claimed.v1"):
    """The actor says that an attack of their latest round did not reach them."""

    whole: bool = False  # that none did


class ExitClaimed(Event, frozen=True, kw_only=True, tag="exit-claimed.v1"):
    """The actor says that they have got away."""


class BledOut(Event, frozen=True, kw_only=True, tag="bled-out.v1"):
    """The subject dies for want of help."""

    subject: str
