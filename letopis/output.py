"""Where a command's result goes: a file, a pipe, or a console that may not speak UTF-8."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

import msgspec

from domain.errors import Refusal
from letopis.page import Page
from letopis.printable import escaped


class Json(msgspec.Struct, frozen=True):
    value: object


# A page is for people; a string is a file's content, such as TOML, and is always written as UTF-8.
Output = Page | Json | str

_SQLITE_MAGIC = b"SQLite format 3\0"
_PLAINER = {"«": '"', "»": '"', "“": '"', "”": '"', "—": "-", "–": "-", "−": "-", "→": "->", "…": "...", "─": "-"}


def prepare(stream: TextIO) -> None:
    """See that no character can stop `stream`, and that Russian reaches a pipe whole."""
    if isinstance(stream, io.TextIOWrapper):
        codecs.register_error("plainer", _plainer)
        loses_russian = not "я".encode(stream.encoding, "ignore")
        stream.reconfigure(encoding="utf-8" if loses_russian and not stream.isatty() else None, errors="plainer")


def show(output: Output, file: Path | None = None) -> None:
    if file:
        _save(output, file)
    elif isinstance(output, Page):
        output.print(sys.stdout)
    elif isinstance(output, Json):
        json = _json(output)
        sys.stdout.write(json if codecs.lookup(sys.stdout.encoding).name == "utf-8" else _in_ascii(json))
    else:
        sys.stdout.buffer.write(output.encode())
    sys.stdout.flush()


def tell(sentence: str) -> None:
    page = Page()
    page.write(sentence)
    show(page)


@contextmanager
def tally() -> Iterator[tuple[Page, list[str]]]:
    """A page for what was done and a list for what failed. Both are shown even if the job is cut short."""
    page, failures = Page(), list[str]()
    try:
        yield page, failures
    finally:
        show(page)
        for failure in failures:
            print(f"letopis: {failure}", file=sys.stderr)


@contextmanager
def replaced_whole(file: Path) -> Iterator[BinaryIO]:
    """What `file` held stays until the new content is complete."""
    with _writing(file):
        if file.exists() and not file.is_file():  # a device or a pipe, which must not be replaced
            with file.open("wb") as stream:
                yield stream
            return
        file = file.resolve()
        partial = file.with_name(f"{file.name}.{os.getpid()}.part")
        try:
            with partial.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        if file.is_file():
            with file.open("rb") as existing:
                if existing.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC:
                    raise Refusal("output-is-store", name=str(file))
        yield
    except OSError as error:
        raise Refusal("cannot-write", name=str(file), cause=error.strerror or "") from error


def as_text(output: Output) -> str:
    return output.plain() if isinstance(output, Page) else _json(output) if isinstance(output, Json) else output


def _save(output: Output, file: Path) -> None:
    with _writing(file):
        file.write_text(as_text(output), encoding="utf-8", newline="" if isinstance(output, str) else None)


def _json(output: Json) -> str:
    return escaped(msgspec.json.format(msgspec.json.encode(output.value), indent=1).decode()) + "\n"


def _in_ascii(json: str) -> str:
    """Escapes read the same in every encoding that the other end of a pipe may assume."""
    from json import dumps

    return re.sub(r"[^\0-\x7f]+", lambda found: dumps(found[0])[1:-1], json)


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAINER.get(letter, "?") for letter in error.object[error.start : error.end]), error.end
