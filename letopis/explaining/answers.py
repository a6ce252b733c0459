"""What `explain` answers, in the reader's language. Its JSON form is public: add fields, never rename or remove."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from letopis.report import Combatant, Finding, Life, NotChecked, Ruling
from projections.dues import Owed

Verdict = Literal[
    "violation", "question", "dismissed", "unread", "unjudged", "none-found", "no-action", "no-fight", "hidden"
]


class Wording(Struct, frozen=True, kw_only=True):
    text: str
    captured: datetime


class Extract(Struct, frozen=True, kw_only=True):
    """A post that the answer rests on."""

    id: str
    author: str
    time: str | None  # ISO 8601; only the time of day in a log without dates
    link: str | None
    text: str
    edited: bool
    edited_at: datetime | None
    earlier: tuple[Wording, ...]  # oldest first
    vanished: bool


class Action(Struct, frozen=True, kw_only=True):
    post: str
    actor: str
    action: str
    targets: tuple[str, ...]
    quote: str
    outcome: str | None  # as the table played it
    sure: bool  # false where its words could be read another way


class Roll(Struct, frozen=True, kw_only=True):
    post: str
    actor: str
    expression: str
    label: str
    total: int | None
    success: bool | None
    faces: tuple[int, ...]
    by: Literal["server", "bot", "typed", "unknown"]


class Change(Struct, frozen=True, kw_only=True):
    post: str  # where it takes effect
    declared_in: str | None
    round: int
    name: str
    before: int | None
    change: int | None  # None where a figure is the first that is known
    absorbed: int  # by temporary HP or another form
    hp: int | None
    life: Life
    sum: str
    cause: str
    notes: tuple[str, ...]


class Case(Struct, frozen=True, kw_only=True):
    post: str
    verdict: Verdict
    actions: tuple[Action, ...] = ()
    rolls: tuple[Roll, ...] = ()
    before: tuple[Combatant, ...] = ()
    after: tuple[Combatant, ...] = ()
    after_post: str | None = None  # the post after which `after` holds
    changes: tuple[Change, ...] = ()
    findings: tuple[Finding, ...] = ()
    cited_in: tuple[Finding, ...] = ()  # findings about something else, for which it is evidence
    rulings: tuple[Ruling, ...] = ()
    rules: tuple[str, ...] = ()  # the ids of the rules that it is held to, where there is no finding
    not_checked: tuple[NotChecked, ...] = ()
    caveats: tuple[str, ...] = ()


class Ledger(Struct, frozen=True, kw_only=True):
    """One character's HP in one fight."""

    fight: int
    first_post: str
    last_post: str
    combatant: Combatant
    sum: str
    changes: tuple[Change, ...]
    findings: tuple[Finding, ...]  # about their HP or life
    rulings: tuple[Ruling, ...]
    caveats: tuple[str, ...]


class Standing(Struct, frozen=True, kw_only=True):
    fight: int
    status: Literal["running", "decided", "left", "ended"]
    last_post: str
    round: int
    turn: tuple[str, ...]
    waiting: tuple[str, ...]
    owed: tuple[Owed, ...]
    combatants: tuple[Combatant, ...]
    caveats: tuple[str, ...]


class Explanation(Struct, frozen=True, kw_only=True):
    schema: int = 1
    post_ids: Literal["lines", "source"]
    case: Case | None = None
    ledgers: tuple[Ledger, ...] = ()
    standing: Standing | None = None
    posts: tuple[Extract, ...] = ()  # the post asked about, and those of its attempt
