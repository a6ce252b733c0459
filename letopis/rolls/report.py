"""The ledger of rolls as it is shown. Its JSON form is public: add fields, never rename or remove."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from domain.fairness import Verdict
from letopis.report import Gap
from projections.rolls.entry import Origin

Status = Literal["stands", "vanished", "replaced"]


class Place(Struct, frozen=True, kw_only=True):
    source: str
    post: str


class RollRow(Struct, frozen=True, kw_only=True):
    source: str
    post: str
    link: str | None
    time: datetime | None
    clock: str | None  # in a log without dates
    fight: int | None
    author: str | None  # whom it was for
    character: str | None  # where a fight tells, and it is not the author's own name
    posted_by: str
    expression: str
    label: str
    faces: tuple[int, ...]
    total: int | None
    success: bool | None
    origin: Origin
    secret: bool
    status: Status
    retyped_in: tuple[Place, ...]


class FairnessRow(Struct, frozen=True, kw_only=True):
    author: str
    die: str  # `d20`, or `try`
    verified: bool
    count: int
    total: int  # of the faces, or the number of successes
    expected: float
    verdict: Verdict
    chance: float | None  # corrected for all the tests of the table
    message: str


class RollSource(Struct, frozen=True, kw_only=True):
    name: str
    post_ids: Literal["lines", "source"]
    timed: bool
    gaps: tuple[Gap, ...]


class RollsReport(Struct, frozen=True, kw_only=True):
    schema: int = 1
    sources: tuple[RollSource, ...]
    rolls: tuple[RollRow, ...]
    level: float
    tests: int  # made over the whole table, whatever the filter
    untested: int  # of `rolls`, those that no test could use
    fairness: tuple[FairnessRow, ...]
