"""The report of an audit, in the reader's language. Its JSON form is public: add fields, never rename or remove."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

Level = Literal["violation", "question", "note"]
Life = Literal["up", "down", "stable", "temporarily-dead", "dead"]
RulingKind = Literal["confirm", "dismiss", "correct", "withdraw"]


class Quote(Struct, frozen=True, kw_only=True, gc=False):
    post: str
    author: str
    quote: str  # verbatim
    success: bool | None = None  # the outcome of the post's /try, where the source puts it beside the words
    thread: str | None = None  # the id of the thread that holds the post, if it is another of the campaign


class Ruling(Struct, frozen=True, kw_only=True):
    number: int
    kind: RulingKind
    what: str
    by: str
    reason: str
    time: datetime
    post: str | None  # as it is numbered now
    finding: str | None  # the id of the finding that it lies over
    status: str  # a `domain.rulings.Status`


class FindingRuling(Struct, frozen=True, kw_only=True):
    number: int
    verdict: Literal["confirmed", "dismissed"]
    by: str
    reason: str
    time: datetime


class Version(Quote, frozen=True, kw_only=True):
    """A whole post, as one copy of a stored thread holds it."""

    version: Literal["before", "after", "vanished"]
    captured: datetime


class Finding(Struct, frozen=True, kw_only=True):
    id: str
    rule: str
    level: Level
    actor: str
    post: str
    ruling: FindingRuling | None = None
    message: str
    settled_by: str | None  # for a question: what would settle it
    evidence: tuple[Quote, ...]

    @property
    def counts_as(self) -> Level | None:
        """`level` is what the log shows. This is what a ruling leaves of it: None for a dismissed finding."""
        if self.ruling and self.ruling.verdict == "dismissed":
            return None
        return "violation" if self.ruling and self.level == "question" else self.level


class Combatant(Struct, frozen=True, kw_only=True):
    name: str
    hp: int | None
    start_hp: int | None
    max_hp: int | None
    temp_hp: int
    life: Life


class HpChange(Struct, frozen=True, kw_only=True):
    post: str
    round: int  # 0 for an opening turn
    name: str
    change: int
    hp: int | None
    cause: str
    ruling: int | None = None  # the number of the correction behind it
    evidence: tuple[Quote, ...]


class Step(Struct, frozen=True, kw_only=True):
    """An action at its place in an `openclose` round."""

    post: str
    round: int
    rank: int  # equal ranks resolve together; 0 is a move, which takes effect as it is posted
    actor: str
    action: str
    target: str | None
    reason: str
    outcome: str | None


class NotChecked(Struct, frozen=True, kw_only=True):
    rule: str
    reason: str


class Gap(Struct, frozen=True, kw_only=True):
    after: str | None
    reason: str


class Fight(Struct, frozen=True, kw_only=True):
    rules: str | None
    first_post: str
    last_post: str
    rounds: int
    initiative: tuple[str, ...]
    combatants: tuple[Combatant, ...]
    hp_changes: tuple[HpChange, ...]
    findings: tuple[Finding, ...]
    unread: tuple[Quote, ...]
    not_checked: tuple[NotChecked, ...]
    resolution: tuple[Step, ...] = ()


class Report(Struct, frozen=True, kw_only=True):
    schema: int = 1
    post_ids: Literal["lines", "source"]  # line numbers, or the source's own ids
    at: str | None
    fights: tuple[Fight, ...]
    findings: tuple[Finding, ...]  # outside any fight, as is `unread`
    unread: tuple[Quote, ...]
    gaps: tuple[Gap, ...]
    rulings: tuple[Ruling, ...] = ()

    @property
    def all_findings(self) -> tuple[Finding, ...]:
        """The findings of every fight, then those outside any."""
        return (*(finding for fight in self.fights for finding in fight.findings), *self.findings)

    @property
    def violations(self) -> tuple[Finding, ...]:
        """The findings that the log proves or a GM has confirmed, less those dismissed."""
        return tuple(finding for finding in self.all_findings if finding.counts_as == "violation")
