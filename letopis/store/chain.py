"""Facts as stored events. Each is sealed with a hash that covers it, its place and the event before it."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING
from uuid import UUID, uuid5

import msgspec
from msgspec import Raw, Struct

from domain.errors import Refusal
from domain.record import Fact
from letopis.store.facts import FACTS, Head, topic_of

if TYPE_CHECKING:
    from eventsourcing.persistence import StoredEvent

NAMESPACE = UUID("6f1d3c0e-52b7-4c8a-9a41-0c7e5b1e7a15")
JOURNAL = uuid5(NAMESPACE, "journal")


class Link(Struct, frozen=True):
    """A row's state, and a line of an export."""

    stream: UUID
    version: int
    topic: str
    previous: str
    hash: str
    data: Raw

    @property
    def head(self) -> Head:
        return Head(self.version, self.hash)

    def is_intact(self) -> bool:
        return self.hash == _hash(self.stream, self.version, self.topic, self.previous, self.data)

    def fact(self) -> Fact:
        if self.topic not in FACTS:
            raise Refusal("unknown-stored-event", topic=self.topic)
        try:
            return msgspec.json.decode(self.data, type=FACTS[self.topic])
        except msgspec.ValidationError as error:
            raise Refusal("unknown-stored-event", topic=f"{self.topic}: {error}") from error

    def stored(self) -> "StoredEvent":
        from eventsourcing.persistence import StoredEvent  # an audit of a file stores nothing

        return StoredEvent(self.stream, self.version, self.topic, msgspec.json.encode(self))


def record_stream(thread: str) -> UUID:
    return uuid5(NAMESPACE, f"thread/{thread}")


def rulings_stream(thread: str) -> UUID:
    return uuid5(record_stream(thread), "rulings")


def reading_stream(thread: str, number: int) -> UUID:
    return uuid5(record_stream(thread), f"reading/{number}")


def sealed(stream: UUID, head: Head, facts: Iterable[Fact]) -> Iterator[Link]:
    """The links that go on from `head`."""
    for fact in facts:
        version, topic, data = head.version + 1, topic_of(type(fact)), Raw(msgspec.json.encode(fact))
        link = Link(stream, version, topic, head.hash, _hash(stream, version, topic, head.hash, data), data)
        head = link.head
        yield link


def link_in(state: bytes) -> Link | None:
    """None where the state is not as it was sealed."""
    try:
        link = msgspec.json.decode(state, type=Link)
    except (msgspec.DecodeError, TypeError, UnicodeError, RecursionError):
        return None
    return link if link.is_intact() else None


def _hash(stream: UUID, version: int, topic: str, previous: str, data: Raw) -> str:
    digest = hashlib.sha256(f"{stream}\n{version}\n{topic}\n{previous}\n".encode())
    digest.update(memoryview(data))
    return digest.hexdigest()
