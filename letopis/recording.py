"""Changing a stored thread: taking in a copy, and running the readers and the parser over what it holds."""

from typing import TYPE_CHECKING

import ingest
import parser
from domain.cast import Cast
from domain.posts import Thread
from domain.record import Change, Record
from ingest import merging
from ingest.decode import storable
from ingest.load import Document
from letopis.sources import Capture, without_credentials
from letopis.store.facts import CastAttached, CopyTaken, EncodingNamed, Part, RecordBegun
from letopis.store.thread import StoredThread, digest_of

if TYPE_CHECKING:
    from letopis.store.archive import Archive


def begun(thread_id: str, capture: Capture, cast: Cast) -> StoredThread:
    """A thread of this one copy, which is not to be stored: it does not keep the copy's bytes."""
    thread = StoredThread.opened(thread_id)
    thread.note(CastAttached(cast=cast), _taken(capture), RecordBegun(reader_version=ingest.VERSION))
    thread.note(*_changes(thread.record, capture, capture.thread(cast), 1, []))
    return thread


def attach_cast(archive: "Archive", thread: StoredThread, cast: Cast) -> None:
    earlier = thread.cast
    if cast != earlier:
        thread.note(CastAttached(cast=cast))
    if not reads_alike(cast, earlier):
        reread_copies(archive, thread)


def reads_alike(cast: Cast, other: Cast) -> bool:
    """Whether the same bytes give the same posts under both."""
    return (cast.line_templates, cast.dice_bots) == (other.line_templates, other.dice_bots)


def take_copy(archive: "Archive", thread: StoredThread, capture: Capture, copy: Thread) -> list[Change]:
    """Record what `copy`, the posts of `capture`, holds that is new. A copy with nothing new leaves no trace."""
    new = _taken(capture)
    digests = [part.digest for part in new.parts]
    # An old file that is given again is no news that the thread went back.
    for number, taken in enumerate([] if capture.fetched else thread.copies, 1):
        if digests == [part.digest for part in taken.parts]:
            if capture.encoding not in (None, taken.encoding):
                thread.note(EncodingNamed(copy=number, encoding=str(capture.encoding)))
                reread_copies(archive, thread)
            return []
    # An edit is a difference between two copies read by the same reader.
    if thread.reader_version != ingest.VERSION:
        reread_copies(archive, thread, anyway=True)
    before = [archive.source(part.digest) for taken in thread.copies[-1:] for part in taken.parts]
    changes = _changes(thread.record, capture, copy, len(thread.copies) + 1, before)
    if changes:
        thread.note(new, *changes)
        thread.unsaved_sources.update(zip(digests, (one.data for one in capture.documents), strict=True))
    return changes


def reread_copies(archive: "Archive", thread: StoredThread, *, anyway: bool = False) -> None:
    """Make the record again from the copies' own bytes. It supersedes the old one if it differs."""
    record, changes = Record(), list[Change]()
    before: list[bytes] = []
    for number, taken in enumerate(thread.copies, 1):
        documents = [Document(part.name, archive.source(part.digest), part.url) for part in taken.parts]
        capture = Capture(documents, taken.encoding, taken.fetched, taken.gaps)
        for change in _changes(record, capture, capture.thread(thread.cast), number, before):
            record.apply(change)
            changes.append(change)
        before = [document.data for document in documents]
    if anyway or record != thread.record:
        thread.note(RecordBegun(reader_version=ingest.VERSION), *changes)


def _changes(record: Record, capture: Capture, copy: Thread, number: int, before: list[bytes]) -> list[Change]:
    """`before` is the bytes of the previous copy. If this one only adds to them, no old line can have changed."""
    files = [document.data for document in capture.documents]
    grown = 0 < len(before) <= len(files) and all(map(bytes.startswith, files, before))
    return merging.changes(record, copy, number, fetched=capture.fetched, grown=grown, files=len(files))


def read_again(thread: StoredThread) -> None:
    """Run the parser. Its reading supersedes the last one if it differs."""
    from parser.history import read_record

    events = read_record(thread.record, thread.cast)
    if events != thread.events or not thread.readings:
        thread.supersede_reading(events, parser.VERSION)


def _taken(capture: Capture) -> CopyTaken:
    parts, gaps = tuple(map(_part, capture.documents)), tuple(capture.gaps)
    return CopyTaken(at=capture.at, parts=parts, fetched=capture.fetched, gaps=gaps, encoding=capture.encoding)


def _part(document: Document) -> Part:
    name, url = (without_credentials(storable(text)) for text in (document.name, document.url))
    return Part(name=name, digest=digest_of(document.data), url=url)
