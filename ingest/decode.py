"""Bytes to text."""

import re
import unicodedata
from collections.abc import Sequence

import chardet

from domain.errors import Refusal
from ingest.cleaning import cleaned
from ingest.load import Document

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")
GUESSED = (*UNICODE, "cp1251", "koi8-r", "cp866", "cp1252")
ENCODINGS = (*GUESSED, "utf-16-be")  # left to guess this one, chardet mixes up the two orders of bytes

# Lines of plain ASCII, but for the last of a run. A server's own English would outweigh the players' Russian.
_ASCII_RUN = re.compile(rb"\n[\x01-\x09\x0b-\x7f]*+(?=\n[\x01-\x09\x0b-\x7f]*+\n)")
_SURROGATES = re.compile("[\ud800-\udfff]")


def decode(document: Document, encoding: str | None = None, *, among: Sequence[str] = GUESSED) -> str:
    """The text that readers are given."""
    data = document.data
    if not encoding:
        lines = _ASCII_RUN.sub(b"", data).replace(b"\x1b[", b"")  # many colour codes would pass for a binary file
        guess = chardet.detect(lines, include_encodings=among, no_match_encoding="utf-8", max_bytes=len(data) + 1)
        encoding = guess["encoding"]
    if encoding is None:
        raise Refusal("encoding-undetected", name=document.name)
    try:
        text = data.decode(encoding, "replace")
    except (LookupError, ValueError) as error:
        raise Refusal("encoding-unknown", encoding=encoding) from error
    # macOS may save й and ё as a letter and a mark.
    return cleaned(storable(unicodedata.normalize("NFC", text.lstrip("\ufeff"))))


def storable(text: str) -> str:
    """Without NUL, which PostgreSQL refuses, and lone surrogates, which UTF-8 cannot hold."""
    return _SURROGATES.sub("\ufffd", text.replace("\0", ""))
