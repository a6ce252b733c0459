"""What a user may name as a source, and the thread that it holds."""

import sys
from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from domain.cast import Cast
from domain.errors import Refusal
from domain.posts import Thread
from ingest.load import Document, documents, from_bytes
from ingest.read import read_thread
from letopis.api import Source
from letopis.progress import progress_bar

STANDARD_INPUT = "-"


def thread_of(
    sources: Sequence[Source], cast: Cast, encoding: str | None, cookies: str | PathLike[str] | None = None
) -> Thread:
    if not sources:
        raise Refusal("no-source")
    read = partial(read_thread, encoding=encoding, line_templates=cast.line_templates, dice_bots=cast.dice_bots)
    if not any(map(_address_in, sources)):
        return read([document for source in sources for document in _documents(source)])
    # Imported here so that reading a file does not load httpx.
    from ingest.fetch.cookies import load_cookies
    from ingest.fetch.pages import Copy, thread_from
    from ingest.fetch.scrape import fetch

    jar = load_cookies(Path(cookies)) if cookies else None
    copies = []
    for source in sources:
        if address := _address_in(source):
            with progress_bar() as progress:
                copies.append(fetch(address, read=read, encoding=encoding, cookies=jar, progress=progress))
        else:
            copies.append(Copy(_documents(source)))
    return thread_from(copies, read)


def _address_in(source: Source) -> str | None:
    """Without the quotes or brackets that a shell or a messenger may leave round it."""
    text = source.strip(" \t\r\n\"'<>«»") if isinstance(source, str) else ""
    return text if text.lower().startswith(("http://", "https://")) else None


def _documents(source: Source) -> list[Document]:
    if isinstance(source, bytes):
        return [from_bytes(source, "<bytes>")]
    if source == STANDARD_INPUT:
        return [from_bytes(sys.stdin.buffer.read() if sys.stdin else b"", "<stdin>")]
    if not source:  # Path would take it for the current folder
        raise Refusal("no-source")
    return documents(Path(source))
