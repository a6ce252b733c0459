"""What a GM or moderator has ruled on a thread. A ruling names its post by `Kept.key`, never by its number.

The tags are stored. Give a new field a default; for any other change, add a ruling with a new tag.
"""

from collections.abc import Hashable, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Literal

from domain.events import Kind
from domain.record import Fact

Verdict = Literal["confirmed", "dismissed"]


class Ruling(Fact, frozen=True, kw_only=True):
    """Rulings are numbered from 1 in the order of their stream."""

    by: str
    reason: str
    at: datetime


class FindingJudged(Ruling, frozen=True, kw_only=True, tag="finding-judged.v1"):
    verdict: Verdict
    rule: str
    post: str
    actor: str
    occurrence: int  # from 1, among the findings that share the three above

    @property
    def subject(self) -> Hashable:
        return ("finding", self.rule, self.post, self.actor, self.occurrence)


class ActionCorrected(Ruling, frozen=True, kw_only=True, tag="action-corrected.v1"):
    """What is None stays as it was read."""

    post: str
    actor: str
    nth: int  # from 1, among the deeds read in the post; 0 for an action that was not noticed at all
    quote: str = ""  # the deed's words, which find it again when a better parser counts differently
    void: bool = False
    kind: Kind | None = None
    target: str | None = None
    amount: int | None = None  # damage, healing, or the length of a move

    @property
    def subject(self) -> Hashable:
        return ("action", self.post, self.nth or self.actor, self.quote)


class HpCorrected(Ruling, frozen=True, kw_only=True, tag="hp-corrected.v1"):
    post: str
    name: str
    hp: int  # after the post

    @property
    def subject(self) -> Hashable:
        return ("hp", self.post, self.name)


class RulingWithdrawn(Ruling, frozen=True, kw_only=True, tag="ruling-withdrawn.v1"):
    number: int


Correction = ActionCorrected | HpCorrected
AnyRuling = FindingJudged | ActionCorrected | HpCorrected | RulingWithdrawn


class Status(StrEnum):
    STANDS = "stands"
    WITHDRAWN = "withdrawn"
    REPLACED = "replaced"
    POST_GONE = "post-gone"
    FINDING_GONE = "finding-gone"
    ACTION_GONE = "action-gone"
    CHARACTER_GONE = "character-gone"


def withdrawn(rulings: Sequence[AnyRuling]) -> set[int]:
    return {ruling.number for ruling in rulings if isinstance(ruling, RulingWithdrawn)}


def in_force(rulings: Sequence[AnyRuling]) -> dict[int, FindingJudged | Correction]:
    """By number: the latest ruling on each subject that was not withdrawn."""
    taken_back = withdrawn(rulings)
    latest = {
        ruling.subject: (number, ruling)
        for number, ruling in enumerate(rulings, 1)
        if not isinstance(ruling, RulingWithdrawn) and number not in taken_back
    }
    return dict(sorted(latest.values()))
