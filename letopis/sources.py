"""What a user may name as a source, and the thread that it holds."""

import sys
from collections.abc import Sequence
from pathlib import Path

from domain.cast import Cast
from domain.errors import Refusal
from domain.posts import Thread
from ingest.load import Document, documents, from_bytes
from ingest.read import read_thread
from letopis.api import Source

STANDARD_INPUT = "-"


def thread_of(sources: Sequence[Source], cast: Cast, encoding: str | None) -> Thread:
    if not sources:
        raise Refusal("no-source")
    return read_thread(
        [document for source in sources for document in _documents(source)],
        encoding=encoding,
        line_templates=cast.line_templates,
        dice_bots=cast.dice_bots,
    )


def _documents(source: Source) -> list[Document]:
    if isinstance(source, bytes):
        return [from_bytes(source, "<bytes>")]
    if source == STANDARD_INPUT:
        return [from_bytes(sys.stdin.buffer.read() if sys.stdin else b"", "<stdin>")]
    if isinstance(source, str) and source.lower().startswith(("http://", "https://")):
        raise Refusal("address-not-read", name=source)
    if not source:  # Path would take it for the current folder
        raise Refusal("no-source")
    return documents(Path(source))
