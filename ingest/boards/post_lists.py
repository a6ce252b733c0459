"""The posts of a board's JSON, even of a file that breaks off."""

import json
import re
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from domain.errors import Refusal
from ingest.decode import storable
from ingest.source import Source

Shape = TypeVar("Shape")

# Below a line or two, as when JSON is copied with a code fence or a viewer's heading.
_JSON = re.compile(r'\s*+(?:[^<\n][^\n]{0,200}\n){0,2}?\s*+(?:\[\s*+)?\{\s*+"')
_LIST = re.compile(r'\A\s*+\[|"posts"\s*+:\s*+\[')
_BETWEEN = re.compile(r"[\s,]*+")
_DECODER = json.JSONDecoder(strict=False)


def has_posts_with(source: Source, *keys: str) -> bool:
    return bool(_JSON.match(source.text) and _LIST.search(source.text)) and all(
        f'"{key}"' in source.text for key in keys
    )


def listed_posts(source: Source, shape: type[Shape]) -> tuple[list[Shape], bool]:
    """The whole posts, and whether the list is cut short."""
    starts = [found.end() for found in _LIST.finditer(source.text)]
    if len(starts) > 1:
        raise Refusal("board-index", name=source.name)
    items, cut = _items(source.text, starts[0]) if starts else ([], True)
    if not items:
        raise Refusal("thread-without-posts", name=source.name)
    try:
        return [msgspec.convert(item, shape, strict=False) for item in items], cut
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("thread-damaged", name=source.name, cause=storable(str(error))) from error


def _items(text: str, position: int) -> tuple[list[Any], bool]:
    items = []
    with suppress(ValueError, RecursionError):
        while (between := _BETWEEN.match(text, position)) and not text.startswith("]", between.end()):
            item, position = _DECODER.raw_decode(text, between.end())
            items.append(item)
        return items, False
    return items, True
