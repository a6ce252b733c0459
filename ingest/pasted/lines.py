"""Copied text, made regular."""

import re

from domain.patterns import lazy

_JSON_OR_HTML = lazy(r'\s*+(?:(?:\[\s*+)?\{\s*+(?:"[^"\n]{0,80}"\s*+:|\})|<!doctype|<html|<\?xml)', re.IGNORECASE)
_INVISIBLE = lazy("[\u200b\u200e\u200f\u2068\u2069\ufeff\xad]")
_LINE_END = lazy(r"(?<!\r)\r*+\n|\r")
_OPENING = 200_000  # characters


def is_plain_text(text: str) -> bool:
    return not _JSON_OR_HTML.match(text)


def opening(text: str) -> str:
    """The first lines, which are enough to recognise a format by, at a fixed cost."""
    end = text.find("\n", _OPENING)
    return text if end < 0 else text[:end]


def tidy(text: str) -> str:
    """The same lines, with single plain spaces between words and none at the ends."""
    return "\n".join(" ".join(line.split()) for line in _LINE_END.split(_INVISIBLE.sub("", text)))
