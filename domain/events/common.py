"""The events that any rulebook may have."""

from enum import StrEnum

from msgspec import Struct

from domain.cast import Character, RulebookId
from domain.posts import Roll


class Doubt(StrEnum):
    """A part of an event that could plausibly be read another way."""

    ACTOR = "actor"
    KIND = "kind"  # it may be another deed, or none
    COST = "cost"
    TARGET = "target"
    AMOUNT = "amount"
    OUTCOME = "outcome"
    TURN = "turn"  # a turn may have ended unseen before it
    LINK = "link"  # it may belong to another action


class Kind(StrEnum):
    ATTACK = "attack"
    MOVE = "move"
    DASH = "dash"
    DISENGAGE = "disengage"
    DEFEND = "defend"
    DODGE = "dodge"  # an attempt to avoid one blow
    GRAPPLE = "grapple"
    ESCAPE = "escape"
    RELEASE = "release"
    HELP = "help"
    READY = "ready"
    FIRST_AID = "first-aid"
    HEAL = "heal"
    ITEM = "item"
    EFFECT = "effect"  # a spell or ability that is none of the above
    CONCENTRATION_CHECK = "concentration-check"
    DROP_EFFECT = "drop-effect"
    COVER = "cover"
    SHIELD = "shield"  # of another, with one's own body
    OTHER = "other"


class Cost(StrEnum):
    MAIN = "main"
    BONUS = "bonus"
    EITHER = "either"  # main or bonus, whichever is left
    REACTION = "reaction"
    LEGENDARY = "legendary"
    READIED = "readied"
    FREE = "free"


class Mark(StrEnum):
    """Something said about an action that a rule turns on."""

    RANGED = "ranged"
    OPPORTUNITY = "opportunity"
    PUSHES = "pushes"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"
    SUSTAINED = "sustained"
    KEEPS_EFFECT = "keeps-effect"  # an earlier sustained effect is said to go on beside this one
    MAIN_BY_RULE = "main-by-rule"  # whatever its label, the rulebook lists it as a main action
    BY_ABILITY = "by-ability"  # a sheet, or an ability that the post names, covers it
    REPEATS = "repeats"  # the same attempt as the actor's last
    MAY_BE_OFF_TURN = "may-be-off-turn"  # unlabelled, where a reaction, readied or legendary action would also fit
    AWAY = "away"  # a move away from an opponent
    HASTENS = "hastens"
    MELEE = "melee"
    TOWARDS = "towards"  # a move towards an opponent
    OFFHAND = "offhand"
    SPELL = "spell"
    UNARMED = "unarmed"
    SURGE = "surge"  # a feature that gives another action is named
    TOTAL_COVER = "total-cover"
    HALF_MOVE = "half-move"  # standing up, mounting or dismounting
    UNLISTED = "unlisted"  # an ability that no known sheet of the actor holds


class Life(StrEnum):
    UP = "up"
    DOWN = "down"
    STABLE = "stable"
    TEMPORARILY_DEAD = "temporarily-dead"
    DEAD = "dead"


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False, tag_field="event"):
    fight: int | None  # fights may interleave; None is outside any
    post: str
    quote: str  # the words that it was read from, verbatim
    actor: str = ""  # who does or says it: a character, or the GM
    by_gm: bool = False
    inferred: bool = False
    doubts: tuple[Doubt, ...] = ()
    ruling: int = 0  # the number of the ruling that made or corrected it


class FightBegan(Event, frozen=True, kw_only=True, tag="fight-began.v1"):
    rules: RulebookId | None
    seconds: int | None = None  # on the log's own clock
    midway: bool = False  # the log opens with the fight under way


class FightEnded(Event, frozen=True, kw_only=True, tag="fight-ended.v1"):
    seconds: int | None = None


class CombatantJoined(Event, frozen=True, kw_only=True, tag="combatant-joined.v1"):
    sheet: Character  # all that the cast file and the log have said of them so far
    sheet_known: bool = False  # a sheet was seen, so what it lacks, they lack
    creature: bool = False  # played by the GM
    newcomer: bool = False  # was not there when the fight began


class SheetPosted(Event, frozen=True, kw_only=True, tag="sheet-posted.v1"):
    """A sheet changed while its character was fighting."""

    sheet: Character
    sheet_known: bool = False


class InitiativeRolled(Event, frozen=True, kw_only=True, tag="initiative-rolled.v1"):
    total: int


class OrderStated(Event, frozen=True, kw_only=True, tag="order-stated.v1"):
    order: tuple[str, ...]


class RoundAnnounced(Event, frozen=True, kw_only=True, tag="round-announced.v1"):
    number: int | None = None


class TurnPassed(Event, frozen=True, kw_only=True, tag="turn-passed.v1"):
    """The actor lets their turn, or the rest of it, go by."""


class TurnClaimed(Event, frozen=True, kw_only=True, tag="turn-claimed.v1"):
    """The GM gives the turn to the actor, or the actor says that theirs is not over."""


class TurnHinted(Event, frozen=True, kw_only=True, tag="turn-hinted.v1"):
    """The actor does something that costs nothing, and may have been their whole turn."""


class CombatantLeft(Event, frozen=True, kw_only=True, tag="combatant-left.v1"):
    """The actor yields or flees. Acting again brings them back."""


class ActionDeclared(Event, frozen=True, kw_only=True, tag="action-declared.v1"):
    id: int
    kind: Kind
    cost: Cost = Cost.MAIN
    targets: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    ability: str = ""  # the ability or effect that it starts or uses
    distance: int | None = None
    harm: tuple[int, int, int] | None = None  # by the rules it costs a target: at least, most likely, at most
    succeeded: bool | None = None  # as the table played it, with hindsight
    roll_count: int = 0  # all the rolls made for it, with hindsight
    answers: int | None = None  # the action that it reacts to


class RollMade(Event, frozen=True, kw_only=True, tag="roll-made.v1"):
    roll: Roll
    action: int | None = None
    asked_in: str = ""  # the roller's own post, where the result came in another


class RollCited(Event, frozen=True, kw_only=True, tag="roll-cited.v1"):
    """The actor says what their last roll showed."""

    total: int | None = None
    success: bool | None = None


class OutcomeClaimed(Event, frozen=True, kw_only=True, tag="outcome-claimed.v1"):
    """Someone tells, in story, how an action went."""

    action: int
    success: bool


class EdgeGiven(Event, frozen=True, kw_only=True, tag="edge-given.v1"):
    """The subject's next roll is said to have advantage or disadvantage."""

    subject: str
    edge: Mark


class ResultNarrated(Event, frozen=True, kw_only=True, tag="result-narrated.v1"):
    action: int


class DamageDealt(Event, frozen=True, kw_only=True, tag="damage-dealt.v1"):
    target: str
    amount: int | None = None  # None: nobody named a figure, so the rules give it
    action: int | None = None


class HealingDone(Event, frozen=True, kw_only=True, tag="healing-done.v1"):
    target: str
    amount: int | None = None
    action: int | None = None


class HpStated(Event, frozen=True, kw_only=True, tag="hp-stated.v1"):
    subject: str
    hp: int
    max_hp: int | None = None
    by_bot: bool = False  # a program does not miscount, so a difference is a change that the log does not show


class HpRuled(Event, frozen=True, kw_only=True, tag="hp-ruled.v1"):
    """A ruling sets the figure. No check looks at it."""

    subject: str
    hp: int


class LifeStated(Event, frozen=True, kw_only=True, tag="life-stated.v1"):
    subject: str
    life: Life


class GrantMade(Event, frozen=True, kw_only=True, tag="grant-made.v1"):
    """The GM, or the table by agreement, knowingly allows something."""

    subject: str = ""  # empty: whoever it turns out to concern
    waives: tuple[str, ...] = ()  # rule ids; empty: whatever the subject has just done or is about to do
    lasting: bool = False


class PostWasEdited(Event, frozen=True, kw_only=True, tag="post-was-edited.v1"):
    """The source marks a post that declares an action as edited."""

    after_result: bool | None = None


class Unread(Event, frozen=True, kw_only=True, tag="unread.v1"):
    """It looks like an action, and was not understood."""


class GapMet(Event, frozen=True, kw_only=True, tag="gap-met.v1"):
    """Posts are missing here."""
