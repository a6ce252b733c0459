"""The lines of a world's message store, which only ever appends."""

import io
import json
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct, field

from ingest.source import Source


class Speaker(Struct, frozen=True):
    alias: str | None = None
    actor: str | None = None
    token: str | None = None
    scene: str | None = None


class Message(Struct):
    id: str = field(name="_id")
    timestamp: float
    user: str | None = None
    author: str | None = None  # `user`, from version 12
    speaker: Speaker = Speaker()
    type: int | str = 0
    style: int | None = None  # `type`, from version 12
    content: str | float | None = None
    flavor: str | None = None
    whisper: list[Any] | None = None
    blind: bool | None = None
    roll: Any = None
    rolls: list[Any] | None = None
    flags: dict[str, Any] | None = None
    stats: dict[str, Any] | None = field(default=None, name="_stats")

    @property
    def account(self) -> str:
        return self.user or self.author or ""

    @property
    def stored_rolls(self) -> list[Any]:
        return self.rolls or ([] if self.roll in (None, "", "null") else [self.roll])


class Damage(Struct, frozen=True):
    """A line that is no message."""

    name: str
    line: int
    after: str | None


def messages_of(sources: Sequence[Source]) -> tuple[list[Message], list[Damage]]:
    """In time order. A later line replaces or deletes the earlier one with its id."""
    messages: dict[str, Message] = {}
    damage = []
    for source in sources:
        for number, line in enumerate(io.StringIO(source.text, newline=None), 1):
            try:
                _apply(line.strip(), messages)
            except (ValueError, TypeError, KeyError, RecursionError, msgspec.ValidationError):
                damage.append(Damage(source.name, number, next(reversed(messages), None)))
    return sorted(messages.values(), key=lambda message: message.timestamp), damage


def _apply(line: str, messages: dict[str, Message]) -> None:
    if not line:
        return
    entry = json.loads(line, strict=False)
    if "$$deleted" in entry:
        messages.pop(entry["_id"], None)
    elif "$$indexCreated" not in entry:
        message = msgspec.convert(entry, Message)
        messages[message.id] = message
