"""What only several copies of a thread can show. These events are judged, and change nothing in a fight."""

from enum import StrEnum

from msgspec import Struct

from domain.events.common import Event


class Stage(StrEnum):
    BEFORE = "before"
    AFTER = "after"
    VANISHED = "vanished"


class Witness(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A post as one copy holds it."""

    stage: Stage
    copy: int
    post: str
    author: str
    text: str
    success: bool | None = None  # the outcome of its /try, where the source puts it beside the words


class Difference(StrEnum):
    ROLL = "roll"
    ACTION = "action"
    WORDING = "wording"  # the action is told in other words, or more was added to it


class Hindsight(Event, frozen=True, kw_only=True):
    witnesses: tuple[Witness, ...]
    unless: str | None = None  # what keeps it from being proof: a key of the `settled_by` catalogue


class PostRewritten(Hindsight, frozen=True, kw_only=True, tag="post-rewritten.v1"):
    difference: Difference
    after_result: bool = False  # the old version is known to have outlasted its result


class PostDeleted(Hindsight, frozen=True, kw_only=True, tag="post-deleted.v1"):
    """`post` and `quote` are those of the second roll, if there is one. Else `post` is the one above its place."""

    deleted: str = ""  # its id, unless that is a line number, which now belongs to another line
    had_roll: bool = False
    rolled_again: bool = False
