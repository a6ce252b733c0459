"""A stored thread: the fold of its streams, and the facts that wait to be written."""

import hashlib
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from uuid import UUID

from msgspec.structs import replace

from domain.cast import Cast
from domain.events import AnyEvent
from domain.record import Change, Fact, Record
from domain.rulings import AnyRuling, Ruling
from letopis.store import chain
from letopis.store.facts import (
    CampaignNamed,
    CastAttached,
    CopyTaken,
    EncodingNamed,
    EventsRead,
    Head,
    ReadingMade,
    RecordBegun,
    RecordFact,
    ThreadOpened,
)

THREAD_ID = re.compile(r"\w[\w-]{0,63}")
BATCH = 1000  # the store's cost is by the row, so a row holds many events


@dataclass(slots=True)
class StoredThread:
    id: str
    campaign: str | None = None
    cast: Cast = field(default_factory=Cast)
    casts: list[Cast] = field(default_factory=lambda: [Cast()])  # the empty one, then each that was attached
    copies: list[CopyTaken] = field(default_factory=list)  # copy 1 first
    reader_version: str = ""
    record: Record = field(default_factory=Record)
    rulings: list[AnyRuling] = field(default_factory=list)  # ruling 1 first
    readings: list[ReadingMade] = field(default_factory=list)
    events: list[AnyEvent] = field(default_factory=list)  # of the latest reading
    heads: dict[UUID, Head] = field(default_factory=dict)  # as it was loaded
    unsaved: dict[UUID, list[Fact]] = field(default_factory=dict)
    unsaved_sources: dict[str, bytes] = field(default_factory=dict)

    @classmethod
    def opened(cls, thread_id: str) -> "StoredThread":
        thread = cls(thread_id)
        thread.note(ThreadOpened(id=thread_id))
        return thread

    @property
    def title(self) -> str:
        # A Windows path takes either slash.
        return self.record.header.title or PureWindowsPath(self.copies[0].parts[0].name).name

    def note(self, *facts: RecordFact | AnyRuling) -> None:
        for fact in facts:
            stream = chain.rulings_stream if isinstance(fact, Ruling) else chain.record_stream
            self.unsaved.setdefault(stream(self.id), []).append(fact)
            self.apply(fact)

    def supersede_reading(self, events: list[AnyEvent], parser_version: str) -> None:
        stream = chain.reading_stream(self.id, len(self.readings) + 1)
        self.note(ReadingMade(stream=stream, parser_version=parser_version))
        self.unsaved[stream] = [*_batches(events)]
        self.events = events

    def apply(self, fact: Fact) -> None:
        match fact:
            case CopyTaken():
                self.copies.append(fact)
            case EncodingNamed():
                self.copies[fact.copy - 1] = replace(self.copies[fact.copy - 1], encoding=fact.encoding)
            case RecordBegun():
                self.record, self.reader_version = Record(), fact.reader_version
            case CastAttached():
                self.cast = fact.cast
                self.casts.append(fact.cast)
            case CampaignNamed():
                self.campaign = fact.campaign
            case ReadingMade():
                self.readings.append(fact)
            case EventsRead():
                self.events += fact.events
            case _ if isinstance(fact, Change):
                self.record.apply(fact)
            case _ if isinstance(fact, AnyRuling):
                self.rulings.append(fact)


def digest_of(source: bytes) -> str:
    return hashlib.sha256(source).hexdigest()


def unpacked(digest: str, packed: bytes) -> bytes | None:
    """A source's own bytes, or None where they are damaged."""
    try:
        source = zlib.decompress(packed)
    except (zlib.error, TypeError):
        return None
    return source if digest_of(source) == digest else None


def _batches(events: Sequence[AnyEvent]) -> list[EventsRead]:
    """An empty reading is one empty batch, so that its stream exists."""
    return [EventsRead(events=tuple(events[start : start + BATCH])) for start in range(0, len(events) or 1, BATCH)]
