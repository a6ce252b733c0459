"""What outlasts a fight."""

from enum import StrEnum

from domain.events.common import Event


class Injury(StrEnum):
    LIMB = "limb"
    EYE = "eye"
    ORGAN = "organ"
    BURN = "burn"
    BONE = "bone"
    CURSE = "curse"
    EXHAUSTION = "exhaustion"
    SOUL = "soul"
    MAGIC = "magic"  # a severed link to it
    BODY = "body"  # warped
    MARK = "mark"
    INFECTION = "infection"


class InjuryTold(Event, frozen=True, kw_only=True, tag="injury-told.v1"):
    """It stands outside any fight, since it may be told afterwards and no rule turns on it."""

    subject: str
    injury: Injury
    from_fight: int
