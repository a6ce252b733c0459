"""The posts of a board's JSON, even of a file that breaks off."""

from typing import TypeVar

import msgspec

from domain.errors import Refusal
from domain.patterns import lazy
from ingest.decode import storable
from ingest.json_lists import whole_items
from ingest.source import Source

Shape = TypeVar("Shape")

# Below a line or two, as when JSON is copied with a code fence or a viewer's heading.
_JSON = lazy(r'\s*+(?:[^<\n][^\n]{0,200}\n){0,2}?\s*+(?:\[\s*+)?\{\s*+"')
_LIST = lazy(r'\A\s*+\[|"posts"\s*+:\s*+\[')


def has_posts_with(source: Source, *keys: str) -> bool:
    return bool(_JSON.match(source.text) and _LIST.search(source.text)) and all(
        f'"{key}"' in source.text for key in keys
    )


def listed_posts(source: Source, shape: type[Shape]) -> tuple[list[Shape], bool]:
    """The whole posts, and whether the list is cut short."""
    starts = [found.end() for found in _LIST.finditer(source.text)]
    if len(starts) > 1:
        raise Refusal("board-index", name=source.name)
    items, broken_at = whole_items(source.text, starts[0]) if starts else ([], 0)
    if not items:
        raise Refusal("thread-without-posts", name=source.name)
    try:
        return [msgspec.convert(item, shape, strict=False) for item in items], broken_at is not None
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("thread-damaged", name=source.name, cause=storable(str(error))) from error
