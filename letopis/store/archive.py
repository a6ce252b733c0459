"""Threads in the store. Each has a stream for its record, and one for each reading of it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self, TypeVar
from uuid import UUID, uuid5

from eventsourcing.persistence import EventStore
from eventsourcing_sqlalchemy.datastore import SQLAlchemyDatastore
from eventsourcing_sqlalchemy.recorders import SQLAlchemyApplicationRecorder
from msgspec.structs import replace
from sqlalchemy import Engine

from domain.cast import Cast
from domain.events import AnyEvent
from domain.posts import Post, Thread
from letopis.store.facts import (
    CastAttached,
    Entry,
    EventsRead,
    Fact,
    FactMapper,
    PostsRecorded,
    ReadingMade,
    ThreadOpened,
)

IN_MEMORY = "sqlite:///:memory:"
NAMESPACE = UUID("6f1d3c0e-52b7-4c8a-9a41-0c7e5b1e7a15")
BATCH = 1000  # the ORM's cost is by the row, so a row holds many posts or events

Item = TypeVar("Item")


class Archive:
    def __init__(self, url: str = IN_MEMORY) -> None:
        self._datastore = SQLAlchemyDatastore(url=url)
        self._recorder = SQLAlchemyApplicationRecorder(self._datastore, events_table_name="letopis_events")
        self._recorder.create_table()
        self._store = EventStore(FactMapper(), self._recorder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        assert isinstance(self._datastore.engine, Engine)
        self._datastore.engine.dispose()

    def record(self, thread: Thread, cast: Cast) -> UUID:
        """Open the record of a thread that is new to the store, and return its id."""
        record = uuid5(NAMESPACE, thread.key)
        facts: list[Fact] = [ThreadOpened(replace(thread, posts=()))]
        facts += map(PostsRecorded, _batches(thread.posts))
        facts.append(CastAttached(cast))
        self._store.put(_entries(record, facts))
        return record

    def recorded(self, record: UUID) -> tuple[Thread, Cast]:
        posts: list[Post] = []
        for fact in self._facts(record):
            match fact:
                case ThreadOpened():
                    thread = fact.thread
                case PostsRecorded():
                    posts += fact.posts
                case CastAttached():
                    cast = fact.cast
        return replace(thread, posts=tuple(posts)), cast

    def add_reading(self, record: UUID, events: Sequence[AnyEvent], parser_version: str) -> UUID:
        """Store a reading of the record as it now stands, and return its id. Earlier readings stay."""
        version = self._recorder.select_events(record, desc=True, limit=1)[0].originator_version + 1
        reading = uuid5(record, f"reading/{version}")
        made = Entry(record, version, ReadingMade(reading, parser_version))
        self._store.put([*_entries(reading, map(EventsRead, _batches(events))), made])
        return reading

    def events(self, reading: UUID) -> list[AnyEvent]:
        return [event for fact in self._facts(reading) if isinstance(fact, EventsRead) for event in fact.events]

    def _facts(self, stream: UUID) -> Iterator[Fact]:
        for entry in self._store.get(stream):
            assert isinstance(entry, Entry)
            yield entry.fact


def _entries(stream: UUID, facts: Iterable[Fact]) -> list[Entry]:
    return [Entry(stream, version, fact) for version, fact in enumerate(facts, start=1)]


def _batches(items: Sequence[Item]) -> Iterator[tuple[Item, ...]]:
    return (tuple(items[start : start + BATCH]) for start in range(0, len(items), BATCH))
