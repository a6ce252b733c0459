"""What a GM or moderator has ruled on a thread.

The tags are stored. Give a new field a default; for any other change, add a ruling with a new tag.
"""

from datetime import datetime

from domain.record import Fact


class Ruling(Fact, frozen=True, kw_only=True):
    """Rulings are numbered from 1 in the order of their stream."""

    by: str
    reason: str
    at: datetime


class RulingWithdrawn(Ruling, frozen=True, kw_only=True, tag="ruling-withdrawn.v1"):
    number: int


AnyRuling = RulingWithdrawn
