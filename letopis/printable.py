"""Keep a log's text from steering the terminal that shows it."""

import re

# C1 controls, line and paragraph separators, and the marks that reorder text: JSON lets all of these through.
_BEYOND_JSON = r"\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"
_UNESCAPED_IN_JSON = re.compile(f"[{_BEYOND_JSON}]")
_UNPRINTABLE = re.compile(rf"[\x00-\x1f\ud800-\udfff{_BEYOND_JSON}]")


def printable(text: str) -> str:
    """`text` on one line, without control characters."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "", text)


def escaped(json: str) -> str:
    """The same JSON value, with every control character written as an escape."""
    return _UNESCAPED_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", json)
