"""What a user may name as a source, and the bytes and posts that it holds."""

import io
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from domain.cast import Cast
from domain.errors import Refusal
from domain.posts import Gap, Thread
from ingest.load import Document, documents, from_bytes, from_stream, gathered
from ingest.read import read_thread
from letopis.api import Source
from letopis.progress import progress_bar

if TYPE_CHECKING:
    from http.cookiejar import CookieJar

    from ingest.fetch.guard import Guard
    from ingest.fetch.pages import Copy

STANDARD_INPUT = "-"


@dataclass(frozen=True, slots=True)
class Capture:
    """One copy of a thread, as its source gave it."""

    documents: Sequence[Document]
    encoding: str | None = None
    fetched: bool = False
    gaps: Sequence[Gap] = ()  # pages that the fetch could not get
    at: datetime = field(default_factory=partial(datetime.now, UTC))

    def thread(self, cast: Cast) -> Thread:
        read = _reader(cast, self.encoding)
        if not self.gaps:
            return read(self.documents)
        from ingest.fetch.pages import Copy, thread_from

        return thread_from([Copy(list(self.documents), list(self.gaps))], read)


def capture(
    sources: Sequence[Source], cast: Cast, encoding: str | None, cookies: str | PathLike[str] | None = None
) -> Capture:
    if not sources:
        raise Refusal("no-source")
    if not any(map(address_in, sources)):
        return Capture(gathered(document for source in sources for document in _documents(source)), encoding)
    # Imported here so that reading a file does not load httpx.
    from ingest.fetch.cookies import load_cookies
    from ingest.fetch.pages import Copy, thread_from

    read, jar = _reader(cast, encoding), load_cookies(Path(cookies)) if cookies else None
    copies = []
    for source in sources:
        if address := address_in(source):
            with progress_bar() as progress:
                copies.append(fetched(address, cast, encoding, progress, cookies=jar))
        else:
            copies.append(Copy(_documents(source)))
    gaps = [gap for copy in copies for gap in copy.gaps]
    if gaps and len(copies) > 1:  # another source may hold the missing page
        gaps = [gap for gap in thread_from(copies, read).gaps if gap in gaps]
    return Capture([one for copy in copies for one in copy.documents], encoding, all(map(address_in, sources)), gaps)


def fetched(
    address: str,
    cast: Cast,
    encoding: str | None,
    progress: Callable[[int, int], None],
    *,
    cookies: "CookieJar | None" = None,
    guard: "Guard | None" = None,
) -> "Copy":
    from ingest.fetch.scrape import fetch

    read = _reader(cast, encoding)
    return fetch(address, read=read, encoding=encoding, cookies=cookies, progress=progress, guard=guard)


def address_in(source: Source) -> str | None:
    """Without the quotes or brackets that a shell or a messenger may leave round it."""
    text = source.strip(" \t\r\n\"'<>«»") if isinstance(source, str) else ""
    return text if text.lower().startswith(("http://", "https://")) else None


def without_credentials(address: str) -> str:
    return re.sub(r"(?<=://)[^/]*@", "", address)


def _reader(cast: Cast, encoding: str | None) -> "partial[Thread]":
    return partial(read_thread, encoding=encoding, line_templates=cast.line_templates, dice_bots=cast.dice_bots)


def _documents(source: Source) -> list[Document]:
    if isinstance(source, bytes):
        return [from_bytes(source, "<bytes>")]
    if source == STANDARD_INPUT:
        return [from_stream(sys.stdin.buffer if sys.stdin else io.BytesIO(), "<stdin>")]
    if not source:  # Path would take it for the current folder
        raise Refusal("no-source")
    return documents(Path(source))
