"""Bytes to text."""

import re
import unicodedata

import chardet

from domain.errors import Refusal
from ingest.load import Document

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "koi8-r", "cp866", "cp1252")

_SURROGATES = re.compile("[\ud800-\udfff]")


def decode(document: Document, encoding: str | None = None) -> str:
    data = document.data
    encoding = encoding or chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data))["encoding"]
    if encoding is None:
        raise Refusal("encoding-undetected", name=document.name)
    try:
        text = data.decode(encoding, "replace")
    except (LookupError, ValueError) as error:
        raise Refusal("encoding-unknown", encoding=encoding) from error
    # macOS may save й and ё as a letter and a mark.
    return storable(unicodedata.normalize("NFC", text.removeprefix("\ufeff")))


def storable(text: str) -> str:
    """Without NUL, which PostgreSQL refuses, and lone surrogates, which UTF-8 cannot hold."""
    return _SURROGATES.sub("\ufffd", text.replace("\0", ""))
