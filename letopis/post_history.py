"""What a store holds of a thread besides its standing posts: the copies, earlier versions and vanished posts."""

from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from domain.posts import Post
from domain.record import Kept, Record, Version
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


class News(NamedTuple):
    """What one copy told of one post."""

    copy: int
    kind: Literal["edited", "earlier", "vanished", "returned", "added"]
    place: int  # in `Record.ever`
    post: Post
    before: Post | None = None  # of an edit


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


def news_in(record: Record) -> Iterator[News]:
    """In the thread's order."""
    for place, kept in enumerate(record.ever):
        yield News(kept.first_seen, "added", place, _first_version(kept))
        for old, new in pairwise(kept.versions) if kept.earlier else ():
            old_in, new_in = record.copies_with(old)[0], record.copies_with(new)[0]
            yield News(max(old_in, new_in), "edited" if new_in >= old_in else "earlier", place, new.post, old.post)
        for missing_from, back_in in kept.absences:
            yield News(missing_from, "vanished", place, kept.post)
            yield News(back_in, "returned", place, kept.post)
        if kept.missing_from:
            yield News(kept.missing_from, "vanished", place, kept.post)


def _first_version(kept: Kept) -> Post:
    """The first that the store learned of, which may not be the oldest."""
    return min(kept.versions, key=lambda version: version.serial).post if kept.earlier else kept.post
