"""Files and folders to documents: named bytes that are known to be text."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from domain.errors import Refusal
from ingest import limits

LOG_SUFFIXES = frozenset({".txt", ".log", ".gz", ".json", ".html", ".htm", ".csv"})

_GZIP_MAGIC = b"\x1f\x8b"
# Files that people mistake for a log: Word and zip, old Word, PDF, screenshots, other archives.
_BINARY_MAGIC = (
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
    b"%PDF-",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF8",
    b"Rar!\x1a",
    b"7z\xbc",
    b"\x7fELF",
    b"SQLite format 3\0",
)
# Left out: NUL, 4 and 5, which fill UTF-16 and lead its Cyrillic letters, and the colour codes of IRC and terminals.
_CONTROL_BYTES = bytes([1, 6, 7, 8, 14, *range(16, 27), 28, 29, 30, 127])
_SNIFFED_BYTES = 1 << 16


class Document(Struct, frozen=True):
    name: str
    data: bytes
    url: str = ""  # where it was fetched from, if it was


def documents(path: Path) -> list[Document]:
    """The file itself, or the logs of a folder."""
    if not path.is_dir():
        return [load(path)]
    files = log_files(path)
    limits.check_size(sum(file.stat().st_size for file in files), str(path))
    return gathered(map(load, files))


def gathered(parts: Iterable[Document]) -> list[Document]:
    """The parts of one log, refused as soon as they are too large together."""
    held: list[Document] = []
    size = 0
    for part in parts:
        held.append(part)
        size += len(part.data)
        limits.check_size(size, f"{held[0].name} … {part.name}")
    return held


def log_files(path: Path) -> list[Path]:
    """Of a folder, in the order a person would sort them."""
    try:
        files = [file for file in path.iterdir() if _is_log(file)]
    except OSError as error:
        raise Refusal("file-unreadable", name=str(path), cause=error.strerror or "") from error
    if not files:
        raise Refusal("folder-without-logs", name=str(path))
    return sorted(files, key=lambda file: natural_order(file.name))


def load(path: Path) -> Document:
    try:
        limits.check_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            return from_stream(file, str(path))
    except (FileNotFoundError, NotADirectoryError) as error:
        raise Refusal("file-missing", name=str(path)) from error
    except OSError as error:
        raise Refusal("file-unreadable", name=str(path), cause=error.strerror or "") from error


def from_stream(stream: BinaryIO, name: str) -> Document:
    return from_bytes(limits.read_within(stream, limits.LOG_MEGABYTES, "file-too-large", name), name)


def from_bytes(data: bytes, name: str) -> Document:
    limits.check_size(len(data), name)
    if data.startswith(_GZIP_MAGIC):
        data = _unpacked(data, name)
    if _is_binary(data):
        raise Refusal("file-binary", name=name)
    if not data.strip(b" \t\r\n\xef\xbb\xbf\xff\xfe\0"):
        raise Refusal("file-empty", name=name)
    return Document(name, data)


def _is_binary(data: bytes) -> bool:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    opening = data[:_SNIFFED_BYTES]
    if opening.count(4) > len(opening) // 10:  # Russian UTF-16, whose other bytes may be anything
        return False
    controls = len(opening) - len(opening.translate(None, _CONTROL_BYTES))
    # Random bytes are one in thirteen controls; a log with a few stray ones is still a log.
    return data.startswith(_BINARY_MAGIC) or controls > 8 + len(opening) // 20


def _unpacked(data: bytes, name: str) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as archive:
            # Seeking unpacks and keeps nothing, so a bomb is measured without filling the memory.
            size = archive.seek((limits.LOG_MEGABYTES << 20) + 1)
            if size > limits.LOG_MEGABYTES << 20:
                raise Refusal("archive-too-large", name=name, megabytes=limits.LOG_MEGABYTES)
            archive.seek(0)
            return archive.read(size)
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal("archive-damaged", name=name) from error


def _is_log(file: Path) -> bool:
    return (
        file.suffix.lower() in LOG_SUFFIXES
        and not file.name.startswith(".")
        and file.is_file()
        and file.stat().st_size > 0
    )


def natural_order(name: str) -> list[tuple[str, int]]:
    return [(text, int(number or -1)) for text, number in re.findall(r"(\D*)(\d*)", name.casefold())]
