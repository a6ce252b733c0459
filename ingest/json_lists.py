"""The items of a JSON list that may break off."""

import json
import re
from contextlib import suppress
from typing import Any

_BETWEEN = re.compile(r"[\s,]*+")
_DECODER = json.JSONDecoder(strict=False)


def whole_items(text: str, position: int) -> tuple[list[Any], int | None]:
    """The items from `position` on, and where the first broken one starts, if the list does not reach its end."""
    items = []
    with suppress(ValueError, RecursionError):
        while (between := _BETWEEN.match(text, position)) and not text.startswith("]", position := between.end()):
            item, position = _DECODER.raw_decode(text, position)
            items.append(item)
        return items, None
    return items, position
