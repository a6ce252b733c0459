"""What every reader is given, and what it must offer."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from domain.posts import Thread


class Source(Struct, frozen=True):
    """A decoded document."""

    name: str
    text: str
    url: str = ""  # where it was fetched from, if it was


class Options(Struct, frozen=True, kw_only=True):
    """What the user has said about the source."""

    line_templates: tuple[str, ...] = ()
    dice_bots: tuple[str, ...] = ()


class Reader(Protocol):
    """A module that reads one format."""

    def recognises(self, source: Source) -> bool: ...

    def read(self, sources: Sequence[Source], options: Options) -> Thread: ...
