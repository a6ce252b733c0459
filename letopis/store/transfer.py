"""A whole store to a JSON Lines file, and back. The file's format is described in docs/store.md."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Literal

import msgspec
from msgspec import Struct
from sqlalchemy import insert, select, update

from domain.errors import Refusal
from ingest import limits
from letopis.store import chain, tables
from letopis.store.archive import Archive
from letopis.store.database import FORMAT
from letopis.store.facts import Head
from letopis.store.inspection import Inspection
from letopis.store.rows import event_rows, source_rows

_LONGEST_HEADER = 1000


class _Header(Struct, frozen=True):
    letopis: Literal["export"]
    format: int
    writes: int = 0
    digest: str = ""


class _Source(Struct, frozen=True):
    source: str
    data: bytes


def export(archive: Archive, file: BinaryIO) -> int:
    """Returns the number of threads. A damaged store is refused, since its export could not be restored."""
    inspection = Inspection()
    with archive.transaction() as session:
        head = archive.head()
        _write_line(file, _Header("export", FORMAT, head.version, head.hash))
        for digest, packed in source_rows(session):
            inspection.take_source(digest, packed)
            _write_line(file, _Source(digest, packed))
        for stream, version, link in event_rows(archive, session):
            inspection.take_event(stream, version, link)
            _write_line(file, link)
    if inspection.damage(head):
        raise Refusal("store-damaged", name=archive.address.name)
    return len(set(inspection.threads.values()))


def check(path: Path) -> None:
    """Refuse an export that could not be restored."""
    for _ in _entries(path):
        pass


def restore(archive: Archive, path: Path) -> None:
    """Into an empty store, all or nothing. The views are left to be built."""
    with archive.transaction(write=True) as session:
        if session.scalar(select(archive.events.c.id).limit(1)) is not None:
            raise Refusal("store-not-empty", name=archive.address.name)
        for entry in _entries(path):
            if isinstance(entry, _Header):
                session.execute(update(tables.store).values(writes=entry.writes, digest=entry.digest))
            elif isinstance(entry, _Source):
                session.execute(insert(tables.sources).values(digest=entry.source, data=entry.data))
            else:
                archive.recorder.insert_events([entry.stored()])


def _write_line(file: BinaryIO, entry: object) -> None:
    file.write(msgspec.json.encode(entry) + b"\n")


def _entries(path: Path) -> Iterator[_Header | _Source | chain.Link]:
    try:
        with path.open("rb") as file:
            yield from _checked(file, str(path))
    except FileNotFoundError as error:
        raise Refusal("file-missing", name=str(path)) from error
    except OSError as error:
        raise Refusal("file-unreadable", name=str(path), cause=error.strerror or "") from error


def _checked(file: BinaryIO, name: str) -> Iterator[_Header | _Source | chain.Link]:
    yield (header := _header(file, name))
    inspection = Inspection()
    longest = limits.EXPORT_LINE_MEGABYTES << 20
    for number, line in enumerate(iter(lambda: file.readline(longest + 1), b""), 2):
        if len(line) > longest:
            raise Refusal("export-line-too-long", name=name, line=number, megabytes=limits.EXPORT_LINE_MEGABYTES)
        if link := chain.link_in(line):
            inspection.take_event(link.stream, link.version, link)
            yield link
        elif (source := _source(line)) and source.source not in inspection.sources:
            if not inspection.take_source(source.source, source.data):
                raise Refusal("export-line-damaged", name=name, line=number)
            yield source
        elif line.strip():
            raise Refusal("export-line-damaged", name=name, line=number)
    if inspection.damage(Head(header.writes, header.digest)):
        raise Refusal("export-incomplete", name=name)


def _header(file: BinaryIO, name: str) -> _Header:
    lines = iter(lambda: file.readline(_LONGEST_HEADER), b"")
    first = next(filter(None, (line.removeprefix(codecs.BOM_UTF8).strip() for line in lines)), b"")
    try:
        header = msgspec.json.decode(first, type=_Header)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("export-foreign", name=name) from error
    if header.format != FORMAT:
        raise Refusal("export-newer", name=name, format=header.format, known=FORMAT)
    return header


def _source(line: bytes) -> _Source | None:
    try:
        return msgspec.json.decode(line, type=_Source)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
