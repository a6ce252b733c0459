"""A roll as Foundry stores it, in any of its shapes."""

import json
from collections.abc import Iterator
from typing import Any

from domain.posts import Roll
from ingest.tabletop_rolls import shown, tidy, whole


def stored_roll(stored: object, label: str, roller: str) -> tuple[str, Roll] | None:
    """The roll and its words; null for one that is damaged, or was never rolled."""
    try:
        data: Any = json.loads(stored) if isinstance(stored, str) else stored
        formula, faces = tidy(data["formula"]), tuple(_faces(data.get("terms") or data.get("dice")))
        total = whole(data["total"])
        roll = Roll(expression=formula, total=total, faces=faces, label=label, roller=roller, verified=True)
        return shown(formula, data["total"]), roll
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        return None


def _faces(node: Any) -> Iterator[int]:
    """Of every die, however deep in pools and brackets."""
    if isinstance(node, list):
        for item in node:
            yield from _faces(item)
    elif isinstance(node, dict) and "faces" in node:
        for result in node.get("results") or node.get("rolls") or ():
            yield int(result["result"] if "result" in result else result["roll"])
    elif isinstance(node, dict):
        inner = (node.get(key) for key in ("rolls", "roll", "term", "operands", "terms", "dice"))
        yield from _faces(next(filter(None, inner), None))
