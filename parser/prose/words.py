"""The vocabulary of long posts: `prose.toml`, a rulebook's own file, and a few senses of the common ones."""

from collections.abc import Collection
from functools import cache

from parser.vocabulary import Vocabulary, entries

_COMMON = ("grammar", "blows", "health", "table")
_BORROWED = frozenset({"not", "modal", "if", "would", "but", "gm-name", "hp", "damage", "sheet", "round"})


@cache
def prose_vocabulary(topic: str, borrowed: Collection[str] = ()) -> Vocabulary:
    """A phrase takes its words, so only the senses that are asked for are borrowed."""
    common = (
        (sense, entry)
        for sense, entry in entries(*_COMMON)
        if sense in _BORROWED or sense in borrowed or sense.startswith(("number-", "ordinal-"))
    )
    return Vocabulary([*entries(topic, "prose"), *common])
