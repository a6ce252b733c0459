"""What a check reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from domain.events import Event

Values = dict[str, str | int]


class Level(StrEnum):
    VIOLATION = "violation"
    QUESTION = "question"
    NOTE = "note"


@dataclass(frozen=True, slots=True)
class Fall:
    """A temporary death that another thread of the campaign tells of."""

    thread: str
    title: str
    post: str
    author: str
    quote: str
    unless: str | None  # as in `Slip`


@dataclass(slots=True)
class Slip:
    """A rule seems broken by `act`. The validator decides how strongly that may be said."""

    act: Event
    grounds: Sequence[Event] = ()
    values: Values = field(default_factory=dict)
    variant: str = ""  # picks one of the rule's messages
    unless: str | None = None  # something that the log does not hold and that could make it lawful
    actor: str | None = None  # where the one who slipped is not the act's author
    post: str = ""  # where it was made, if not in the act's own post
    level: Level = Level.VIOLATION
    elsewhere: Fall | None = None
