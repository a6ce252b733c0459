"""What a store holds of a thread besides its standing posts: the copies, earlier versions and vanished posts."""

from datetime import datetime

from msgspec import Struct

from domain.posts import Post
from domain.record import Version
from letopis.store.thread import StoredThread


class Copy(Struct, frozen=True, kw_only=True):
    number: int
    captured: datetime
    fetched: bool
    addresses: tuple[str, ...]  # of its pages, or the names of its files


class Sighting(Struct, frozen=True, kw_only=True):
    post: Post
    first: Copy
    last: Copy


class PostHistory(Struct, frozen=True, kw_only=True):
    id: str  # of a vanished line: the number that it last had
    versions: tuple[Sighting, ...]  # oldest first
    missing_from: Copy | None


def copies_of(stored: StoredThread) -> list[Copy]:
    return [
        Copy(
            number=number,
            captured=taken.at,
            fetched=taken.fetched,
            addresses=tuple(part.url or part.name for part in taken.parts),
        )
        for number, taken in enumerate(stored.copies, 1)
    ]


def histories(stored: StoredThread) -> list[PostHistory]:
    """Of the posts that were edited or have vanished, in the thread's order."""
    copies = copies_of(stored)

    def sighting(version: Version) -> Sighting:
        numbers = stored.record.copies_with(version)
        return Sighting(post=version.post, first=copies[numbers[0] - 1], last=copies[numbers[-1] - 1])

    return [
        PostHistory(
            id=kept.post.id,
            versions=tuple(map(sighting, kept.versions)),
            missing_from=copies[kept.missing_from - 1] if kept.missing_from else None,
        )
        for kept in stored.record.with_history()
    ]
