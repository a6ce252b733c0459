"""The events that only D&D 5e has."""

from enum import StrEnum

from domain.events.common import ActionDeclared, DamageDealt, Event


class Feature(StrEnum):
    """What a sheet may hold that bends a rule."""

    ACTION_SURGE = "action-surge"
    CUNNING_ACTION = "cunning-action"
    TWO_WEAPON_STYLE = "two-weapon-style"
    DUAL_WIELDER = "dual-wielder"
    IMPROVED_CRITICAL = "improved-critical"
    UNARMED_DIE = "unarmed-die"
    EXTRA_SPEED = "extra-speed"
    SENTINEL = "sentinel"
    SHARPSHOOTER = "sharpshooter"


class Condition(StrEnum):
    SURPRISED = "surprised"
    GRAPPLED = "grappled"
    PRONE = "prone"
    RAGING = "raging"
    HASTED = "hasted"
    HINDERED = "hindered"  # attacks at disadvantage: poisoned, blinded, frightened, restrained or under water
    EXPOSED = "exposed"  # attacked at advantage: restrained, blinded, stunned or paralysed
    CONTROLLED_MOUNT = "controlled-mount"


class Health(StrEnum):
    """A word that stands for hidden HP."""

    HEALTHY = "healthy"
    INJURED = "injured"
    BLOODIED = "bloodied"
    CRITICAL = "critical"


class SourceLacks(Event, frozen=True, kw_only=True, tag="source-lacks.v1"):
    """From here on these rules go unchecked, for want of means. `reason` is a key of the `not_checked` catalogue."""

    rules: tuple[str, ...]
    reason: str


class FeaturesKnown(Event, frozen=True, kw_only=True, tag="features-known.v1"):
    features: tuple[Feature, ...] = ()
    complete: bool = False  # a class and level, or a list of traits, rules the others out


class TurnBegan(Event, frozen=True, kw_only=True, tag="turn-began.v1"):
    """On forums posting order is not turn order, so the parser says where each fighter's turns begin."""


class TurnAction(ActionDeclared, frozen=True, kw_only=True, tag="turn-action.v1"):
    """Any action; each attack of an Attack action is one. `distance` is in feet: moved, or to the target."""

    total: int | None = None  # of its d20, with modifiers, as the table kept it
    natural: int | None = None
    totals: tuple[int, ...] = ()  # of every d20 rolled for it, where the dice are shown
    against: int | None = None  # the other side's total in a contest
    cover: int = 0  # to the target's AC
    reach: int | None = None  # or the long range
    light: bool | None = None  # its weapon


class HitCalled(Event, frozen=True, kw_only=True, tag="hit-called.v1"):
    action: int
    hit: bool


class DamageRolled(Event, frozen=True, kw_only=True, tag="damage-rolled.v1"):
    """Dice that declare nothing yet. `usual` is the dice and modifier of the same blow when it is no critical hit."""

    action: int
    amount: int
    dice: int = 0
    modifier: int = 0
    usual: tuple[int, int] | None = None
    critical: bool = False  # it is said to be one


class Harm(DamageDealt, frozen=True, kw_only=True, tag="harm.v1"):
    """Damage, before temporary HP. `span` is the least and most that it could be, where the log leaves that open."""

    span: tuple[int, int] | None = None
    raw: int | None = None  # before resistance, where the table itself named the final amount
    damage_type: str = ""
    critical: bool = False
    nonlethal: bool = False
    saved: bool = False  # the target made a save that halves it


class HpClouded(Event, frozen=True, kw_only=True, tag="hp-clouded.v1"):
    """Something that was not understood may have changed the subject's HP by up to this much."""

    subject: str
    by: int


class TempHpGranted(Event, frozen=True, kw_only=True, tag="temp-hp-granted.v1"):
    subject: str
    amount: int


class TempHpStated(Event, frozen=True, kw_only=True, tag="temp-hp-stated.v1"):
    subject: str
    amount: int


class FormTaken(Event, frozen=True, kw_only=True, tag="form-taken.v1"):
    """The actor takes a shape with HP of its own, or with 0 drops it."""

    hp: int


class HealthDescribed(Event, frozen=True, kw_only=True, tag="health-described.v1"):
    subject: str
    health: Health


class ConditionStated(Event, frozen=True, kw_only=True, tag="condition-stated.v1"):
    subject: str
    condition: Condition
    holds: bool = True


class DeathSaveRolled(Event, frozen=True, kw_only=True, tag="death-save-rolled.v1"):
    total: int
    natural: int | None = None
    again: bool = False  # in the same turn as the last


class DeathTallyStated(Event, frozen=True, kw_only=True, tag="death-tally-stated.v1"):
    subject: str
    successes: int | None = None
    failures: int | None = None
    last_succeeded: bool | None = None
