"""The names of a thread's authors in a text, at a cost that does not grow with their number."""

from collections.abc import Container, Mapping

from domain.patterns import lazy

_LONGEST_NAME = 130  # Telegram's, which allows the longest
_NAME_START = lazy(r"(?<![^\W_])\S")
_NAME_END = lazy(r"(?![^\W_])")


def opening_name(text: str, names: Container[str]) -> str:
    """The longest one that ends where a word does; empty if there is none."""
    openings = (text[: end.start()] for end in _NAME_END.finditer(text, 0, _LONGEST_NAME))
    return max(filter(names.__contains__, openings), key=len, default="")


def with_new_names(text: str, renamed: Mapping[str, str]) -> str:
    parts, done = [], 0
    for start in (found.start() for found in _NAME_START.finditer(text)):
        if start >= done and (name := opening_name(text[start : start + _LONGEST_NAME], renamed)):
            parts += [text[done:start], renamed[name]]
            done = start + len(name)
    return "".join([*parts, text[done:]])
