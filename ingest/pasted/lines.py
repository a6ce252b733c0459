"""Copied text, made regular."""

import re

_JSON_OR_HTML = re.compile(r'\s*+(?:(?:\[\s*+)?\{\s*+(?:"[^"\n]{0,80}"\s*+:|\})|<!doctype|<html|<\?xml)', re.IGNORECASE)
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2068\u2069\ufeff\xad]")
_LINE_END = re.compile(r"\r*+\n|\r")


def is_plain_text(text: str) -> bool:
    return not _JSON_OR_HTML.match(text)


def tidy(text: str) -> str:
    """The same lines, with single plain spaces between words and none at the ends."""
    return "\n".join(" ".join(line.split()) for line in _LINE_END.split(_INVISIBLE.sub("", text)))
