"""What the streams hold, and how it is written down.

Topics are stored. Give a new field a default; for any other change, add a fact with a new topic.
"""

from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent
from msgspec import Struct

from domain.cast import Cast
from domain.errors import Refusal
from domain.events import AnyEvent
from domain.posts import Post, Thread


class ThreadOpened(Struct, frozen=True):
    thread: Thread  # without its posts, which follow


class PostsRecorded(Struct, frozen=True):
    posts: tuple[Post, ...]


class CastAttached(Struct, frozen=True):
    cast: Cast


class ReadingMade(Struct, frozen=True):
    """Closes the part of a record that a reading was made from, and names the reading's own stream."""

    stream: UUID
    parser_version: str


class EventsRead(Struct, frozen=True):
    events: tuple[AnyEvent, ...]


Fact = ThreadOpened | PostsRecorded | CastAttached | ReadingMade | EventsRead

FACTS: dict[str, type[Fact]] = {
    "thread-opened.v1": ThreadOpened,
    "posts-recorded.v1": PostsRecorded,
    "cast-attached.v1": CastAttached,
    "reading-made.v1": ReadingMade,
    "events-read.v1": EventsRead,
}
TOPICS = {kind: topic for topic, kind in FACTS.items()}


class Entry(Struct, frozen=True):
    """A fact at its place in a stream."""

    originator_id: UUID
    originator_version: int
    fact: Fact


class FactMapper(Mapper[UUID]):
    """Stores facts under fixed topics. The stock mapper stores module paths, so moving a file would break a store."""

    def __init__(self) -> None:
        super().__init__(JSONTranscoder())

    def to_stored_event(self, domain_event: DomainEventProtocol[UUID]) -> StoredEvent:
        assert isinstance(domain_event, Entry)
        return StoredEvent(
            originator_id=domain_event.originator_id,
            originator_version=domain_event.originator_version,
            topic=TOPICS[type(domain_event.fact)],
            state=msgspec.json.encode(domain_event.fact),
        )

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        if stored_event.topic not in FACTS:
            raise Refusal("unknown-stored-event", topic=stored_event.topic)
        fact = msgspec.json.decode(stored_event.state, type=FACTS[stored_event.topic])
        return Entry(UUID(str(stored_event.originator_id)), stored_event.originator_version, fact)
