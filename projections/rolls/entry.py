"""One roll of the ledger."""

from dataclasses import dataclass, field
from typing import Literal

from domain.events import RollMade
from domain.posts import Post, Roll

Origin = Literal["server", "bot", "typed", "unknown"]


@dataclass(slots=True, eq=False)
class Entry:
    source: int  # the place of its thread among those given
    post: Post
    roll: Roll
    author: str  # whom it was for; empty where nothing tells
    anonymous: bool  # the name may be many people's
    origin: Origin
    made: RollMade | None = None  # as the parser read it
    asked_in: Post | None = None
    retyped_in: list[tuple[int, Post]] = field(default_factory=list)

    @property
    def is_vouched_for(self) -> bool:
        return self.origin in ("server", "bot")
