"""Files and folders to documents: named bytes that are known to be text."""

import codecs
import gzip
import io
import re
import zlib
from pathlib import Path

from msgspec import Struct

from domain.errors import Refusal

LOG_SUFFIXES = frozenset({".txt", ".log", ".gz", ".json", ".html", ".htm", ".csv"})
MAX_MEGABYTES = 1024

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
# NUL is left out because UTF-16 is full of it, and 4 and 5 because they lead its Cyrillic letters.
_CONTROL_BYTES = bytes([1, 2, 3, 6, 7, 8, *range(14, 27), *range(28, 32), 127])
_SNIFFED_BYTES = 1 << 16


class Document(Struct, frozen=True):
    name: str
    data: bytes
    url: str = ""  # where it was fetched from, if it was


def documents(path: Path) -> list[Document]:
    """The file itself, or the logs of a folder."""
    return list(map(load, log_files(path) if path.is_dir() else [path]))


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
        if path.stat().st_size > MAX_MEGABYTES << 20:
            raise Refusal("file-too-large", name=str(path), megabytes=MAX_MEGABYTES)
        return from_bytes(path.read_bytes(), str(path))
    except (FileNotFoundError, NotADirectoryError) as error:
        raise Refusal("file-missing", name=str(path)) from error
    except OSError as error:
        raise Refusal("file-unreadable", name=str(path), cause=error.strerror or "") from error


def from_bytes(data: bytes, name: str) -> Document:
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
    # Random bytes are one tenth controls; a log with a few stray ones is still a log.
    return data.startswith(_BINARY_MAGIC) or controls > 8 + len(opening) // 20


def _unpacked(data: bytes, name: str) -> bytes:
    limit = MAX_MEGABYTES << 20
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as archive:
            unpacked = archive.read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal("archive-damaged", name=name) from error
    if len(unpacked) > limit:
        raise Refusal("file-too-large", name=name, megabytes=MAX_MEGABYTES)
    return unpacked


def _is_log(file: Path) -> bool:
    return (
        file.suffix.lower() in LOG_SUFFIXES
        and not file.name.startswith(".")
        and file.is_file()
        and file.stat().st_size > 0
    )


def natural_order(name: str) -> list[tuple[str, int]]:
    return [(text, int(number or -1)) for text, number in re.findall(r"(\D*)(\d*)", name.casefold())]
