"""Which of a thread's authors a text opens with, at a cost that does not grow with their number."""

from collections.abc import Container

from domain.patterns import lazy

_LONGEST_NAME = 130  # Telegram's, which allows the longest
_NAME_END = lazy(r"(?![^\W_])")


def opening_name(text: str, names: Container[str]) -> str:
    """The longest one that ends where a word does; empty if there is none."""
    openings = (text[: end.start()] for end in _NAME_END.finditer(text, 0, _LONGEST_NAME))
    return max(filter(names.__contains__, openings), key=len, default="")
