"""What the streams hold, besides a record's changes and the rulings.

The tags are stored, as topics. Give a new field a default; for any other change, add a fact with a new tag.
"""

from datetime import datetime
from typing import get_args
from uuid import UUID

from msgspec import Struct

from domain.cast import Cast
from domain.events import AnyEvent
from domain.posts import Gap
from domain.record import Change, Fact
from domain.rulings import AnyRuling


class ThreadOpened(Fact, frozen=True, kw_only=True, tag="thread-opened.v1"):
    id: str


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A file or a page. Its bytes lie in the table of sources."""

    name: str
    digest: str
    url: str = ""


class CopyTaken(Fact, frozen=True, kw_only=True, tag="copy-taken.v1"):
    at: datetime
    parts: tuple[Part, ...]
    fetched: bool = False
    gaps: tuple[Gap, ...] = ()  # pages that the fetch could not get
    encoding: str | None = None


class EncodingNamed(Fact, frozen=True, kw_only=True, tag="encoding-named.v1"):
    copy: int
    encoding: str


class RecordBegun(Fact, frozen=True, kw_only=True, tag="record-begun.v1"):
    """The changes that follow were all made by this version of the readers, and supersede any before."""

    reader_version: str


class CastAttached(Fact, frozen=True, kw_only=True, tag="cast-attached.v1"):
    cast: Cast


class CampaignNamed(Fact, frozen=True, kw_only=True, tag="campaign-named.v1"):
    campaign: str | None


class ReadingMade(Fact, frozen=True, kw_only=True, tag="reading-made.v1"):
    """Closes the part of a record that a reading was made from, and names the reading's own stream."""

    stream: UUID
    parser_version: str


class EventsRead(Fact, frozen=True, kw_only=True, tag="events-read.v1"):
    events: tuple[AnyEvent, ...]


class Head(Struct, frozen=True):
    """A stream's last event."""

    version: int = 0
    hash: str = ""


class Committed(Fact, frozen=True, kw_only=True, tag="committed.v1"):
    """The journal's one fact: where a write left each stream that it touched."""

    at: datetime
    thread: str
    heads: dict[UUID, Head]


RecordFact = (
    ThreadOpened | CopyTaken | EncodingNamed | RecordBegun | Change | CastAttached | CampaignNamed | ReadingMade
)


def topic_of(kind: type[Fact]) -> str:
    return str(kind.__struct_config__.tag)


FACTS: dict[str, type[Fact]] = {
    topic_of(kind): kind for kind in get_args(RecordFact | AnyRuling | EventsRead | Committed)
}
