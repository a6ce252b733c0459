"""Bytes to text."""

import re
import unicodedata

import chardet

from domain.errors import Refusal
from ingest.cleaning import cleaned
from ingest.garbled import is_garbled
from ingest.load import Document

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "koi8-r", "cp866", "cp1252")

_SURROGATES = re.compile("[\ud800-\udfff]")


def decode(document: Document, encoding: str | None = None) -> str:
    """The text that readers are given."""
    # macOS may save й and ё as a letter and a mark.
    return cleaned(storable(unicodedata.normalize("NFC", _text(document, encoding))))


def _text(document: Document, encoding: str | None = None) -> str:
    """An encoding that the user names is obeyed; a guess that gives nonsense is refused."""
    data = document.data
    used = encoding or chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if used is None:
        raise Refusal("encoding-undetected", name=document.name)
    try:
        text = data.decode(used, "replace")
    except (LookupError, ValueError) as error:
        raise Refusal("encoding-unknown", encoding=used) from error
    if not encoding and not used.lower().startswith("utf-8") and is_garbled(text):
        raise Refusal("encoding-garbled", name=document.name, encoding=used)
    return text.lstrip("\ufeff")


def storable(text: str) -> str:
    """Without NUL, which PostgreSQL refuses, and lone surrogates, which UTF-8 cannot hold."""
    return _SURROGATES.sub("\ufffd", text.replace("\0", ""))
