"""Threads in and out of a store. Each has a stream for its record, one for its rulings, and one for each reading."""

import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import UUID

from eventsourcing.persistence import StoredEvent
from msgspec import Struct
from sqlalchemy import func, insert, select, update
from sqlalchemy.orm import Session

from domain.errors import Refusal
from letopis.store import chain, tables, views
from letopis.store.database import Database
from letopis.store.facts import Committed, Head, ThreadOpened, topic_of
from letopis.store.failures import StoreFailure
from letopis.store.thread import StoredThread, unpacked

MOST_CANDIDATES = 3


class Overtaken(Exception):
    """Someone else wrote to the thread since it was loaded."""


@dataclass(frozen=True, slots=True)
class Write:
    """All that one transaction stores. It is made beforehand, perhaps in another process, so that locks are brief."""

    thread: str
    loaded_at: dict[UUID, int]  # the versions of the thread's record and rulings
    events: list[StoredEvent]
    heads: dict[UUID, Head]
    sources: dict[str, bytes]  # compressed
    rows: views.Rows | None

    @classmethod
    def of(cls, thread: StoredThread, rows: views.Rows | None = None) -> "Write":
        events, heads = [], {}
        for stream, facts in thread.unsaved.items():
            for link in chain.sealed(stream, thread.heads.get(stream, Head()), facts):
                events.append(link.stored())
                heads[stream] = link.head
        streams = chain.record_stream(thread.id), chain.rulings_stream(thread.id)
        loaded_at = {stream: thread.heads.get(stream, Head()).version for stream in streams}
        sources = {digest: zlib.compress(source) for digest, source in thread.unsaved_sources.items()}
        return cls(thread.id, loaded_at, events, heads, sources, rows)


class Listed(Struct, frozen=True):
    """A line of `letopis threads`. Its JSON form is public."""

    id: str
    title: str
    campaign: str | None
    posts: int
    fights: int
    imported: str


class Archive(Database):
    def threads(self, campaign: str | None = None) -> list[Listed]:
        """In the order of their import."""
        query = select(tables.threads).where(*([tables.threads.c.campaign == campaign] if campaign else []))
        with self.transaction() as session:
            return sorted((Listed(*row) for row in session.execute(query)), key=lambda one: (one.imported, one.id))

    def thread_ids(self) -> list[str]:
        """By the events themselves, whatever the state of the views."""
        query = select(self.events.c.state).where(self.events.c.topic == topic_of(ThreadOpened))
        with self.transaction() as session:
            facts = [link and link.fact() for link in map(chain.link_in, session.scalars(query))]
        if not all(facts):
            raise StoreFailure("store-damaged", name=self.address.name)
        return sorted(fact.id for fact in facts if isinstance(fact, ThreadOpened))

    def marked(self, marks: Collection[str]) -> list[str]:
        """The threads that bear most of these marks."""
        thread = tables.marks.c.thread
        query = select(thread).where(tables.marks.c.mark.in_(marks)).group_by(thread)
        with self.transaction() as session:
            return list(session.scalars(query.order_by(func.count().desc(), thread).limit(MOST_CANDIDATES)))

    def holds(self, thread_id: str) -> bool:
        with self.transaction() as session:
            return self._version(session, chain.record_stream(thread_id)) > 0

    def load(self, thread_id: str) -> StoredThread:
        thread = StoredThread(thread_id)
        with self.transaction():
            self._fold(thread, chain.record_stream(thread_id))
            if not thread.heads:
                raise Refusal("unknown-thread", thread=thread_id, name=self.address.name)
            self._fold(thread, chain.rulings_stream(thread_id))
            if not thread.readings or not self._fold(thread, thread.readings[-1].stream):
                raise Refusal("store-damaged", name=self.address.name)
        return thread

    def source(self, digest: str) -> bytes:
        with self.transaction() as session:
            packed = session.scalar(select(tables.sources.c.data).where(tables.sources.c.digest == digest))
        if (source := unpacked(digest, packed or b"")) is None:
            raise Refusal("store-damaged", name=self.address.name)
        return source

    def commit(self, write: Write) -> None:
        """All or nothing. An empty write stores nothing, but is overtaken like any other."""
        with self.transaction(write=bool(write.events)) as session:
            if any(self._version(session, stream) != version for stream, version in write.loaded_at.items()):
                raise Overtaken
            if not write.events:
                return
            self.recorder.insert_events([*write.events, self._journal_entry(session, write)])
            for digest, packed in write.sources.items():
                if not session.scalar(select(tables.sources.c.digest).where(tables.sources.c.digest == digest)):
                    session.execute(insert(tables.sources).values(digest=digest, data=packed))
            if write.rows is not None:
                views.write(session, write.thread, write.rows)

    def head(self) -> Head:
        """The journal's. Its hash is the store's digest."""
        with self.transaction() as session:
            return Head(*session.execute(select(tables.store.c.writes, tables.store.c.digest)).first() or ())

    def _journal_entry(self, session: Session, write: Write) -> StoredEvent:
        head = self.head()
        if head.version != self._version(session, chain.JOURNAL):
            raise StoreFailure("store-damaged", name=self.address.name)
        (link,) = chain.sealed(chain.JOURNAL, head, [Committed(at=now(), thread=write.thread, heads=write.heads)])
        session.execute(update(tables.store).values(writes=link.version, digest=link.hash))
        return link.stored()

    def _version(self, session: Session, stream: UUID) -> int:
        latest = select(func.max(self.events.c.originator_version)).where(self.events.c.originator_id == stream)
        return session.scalar(latest) or 0

    def _fold(self, thread: StoredThread, stream: UUID) -> bool:
        for link in self._links(stream):
            thread.apply(link.fact())
            thread.heads[stream] = link.head
        return stream in thread.heads

    def _links(self, stream: UUID) -> Iterator[chain.Link]:
        """An altered event could accuse someone, so a stream is read only while its chain holds."""
        head = Head()
        for event in self.recorder.select_events(stream):
            link = chain.link_in(event.state)
            if link is None or (link.stream, link.previous) != (stream, head.hash):
                raise Refusal("store-damaged", name=self.address.name)
            head = link.head
            yield link


def now() -> datetime:
    return datetime.now(UTC)
