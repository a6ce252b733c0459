"""A thread's history: every post that any copy held, in every version. It is a fold of stored changes.

The tags are stored. Give a new field a default; for any other change, add a change with a new tag.
A change names a post by its `place` in `Record.ever`, as the changes before it have left that list.
"""

import re
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from domain.posts import Post, Thread

_LINE = re.compile(r"\d+")
_LINE_NUMBERED_READERS = frozenset(
    {
        "chat-log",
        "discord-copy",
        "discord-csv",
        "discord-txt",
        "fantasy-grounds",
        "foundry-text",
        "roll20-text",
        "pasted-text",
    }
)


class Fact(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="fact"):
    """Anything that a stream holds."""


class CopyRead(Fact, frozen=True, kw_only=True, tag="copy-read.v1"):
    """Opens the changes that one copy brings."""

    copy: int  # copies are numbered from 1, as they were imported
    header: Thread  # as it stands with this copy, without posts
    reader: str = ""  # the copy's own, where it is not the header's
    held: tuple[tuple[int, int], ...] = ()  # the known versions that it holds, as half-open ranges of serials


class PostsRecorded(Fact, frozen=True, kw_only=True, tag="posts-recorded.v1"):
    posts: tuple[Post, ...]
    place: int | None = None  # None: after the end
    keys: tuple[str, ...] = ()  # where they are not the posts' ids


class PostEdited(Fact, frozen=True, kw_only=True, tag="post-edited.v1"):
    place: int
    post: Post


class EarlierVersionFound(Fact, frozen=True, kw_only=True, tag="earlier-version-found.v1"):
    place: int
    post: Post
    rank: int = 0  # among the post's earlier versions


class PostsRestated(Fact, frozen=True, kw_only=True, tag="posts-restated.v1"):
    """The posts from `place` on are shown or read otherwise, and nobody edited them."""

    place: int
    posts: tuple[Post, ...]


class LinesShifted(Fact, frozen=True, kw_only=True, tag="lines-shifted.v1"):
    place: int
    count: int
    by: int


class PostVanished(Fact, frozen=True, kw_only=True, tag="post-vanished.v1"):
    place: int
    missing_from: int  # the copy that shows it, which may have been imported before the one that holds the post


class PostReturned(Fact, frozen=True, kw_only=True, tag="post-returned.v1"):
    place: int


class PostAbsorbed(Fact, frozen=True, kw_only=True, tag="post-absorbed.v1"):
    """Its lines are still in the log, and are no longer read as a post of their own."""

    place: int


Change = (
    CopyRead
    | PostsRecorded
    | PostEdited
    | EarlierVersionFound
    | PostsRestated
    | LinesShifted
    | PostVanished
    | PostReturned
    | PostAbsorbed
)


@dataclass(frozen=True, slots=True)
class Version:
    post: Post
    serial: int  # a record numbers the versions of all its posts from 0, as it learns of them


class Kept(Struct, gc=False):
    key: str  # names the post for good: through edits, shifted lines and better readers
    post: Post  # its latest version
    first_seen: int  # the number of a copy
    serial: int  # of its latest version
    earlier: tuple[Version, ...] = ()  # oldest first
    missing_from: int | None = None  # the copy that shows it to have vanished
    absences: tuple[tuple[int, int], ...] = ()  # that are over: the copy that lacked it, and the one it was back in

    @property
    def versions(self) -> tuple[Version, ...]:
        return (*self.earlier, Version(self.post, self.serial))


class Record:
    def __init__(self) -> None:
        self.header = Thread(key="", reader="")
        self.ever: list[Kept] = []  # in the thread's order, vanished posts included
        self.readers: dict[int, str] = {}  # by copy
        self.held: dict[int, list[tuple[int, int]]] = {}  # by copy, as in `CopyRead`
        self._copy = self._serials = 0
        self._standing: list[Kept] | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._state() == other._state()

    def _state(self) -> tuple[object, ...]:
        return self.header, self.ever, self.readers, self.held

    @property
    def kept(self) -> list[Kept]:
        """The posts that stand, one for each post of `thread()`."""
        if self._standing is None:
            self._standing = [kept for kept in self.ever if kept.missing_from is None]
        return self._standing

    def thread(self) -> Thread:
        """As it stands now."""
        return replace(self.header, posts=tuple(kept.post for kept in self.kept))

    def with_history(self) -> list[Kept]:
        """The posts that were edited or have vanished."""
        return [kept for kept in self.ever if kept.earlier or kept.missing_from]

    def copies_with(self, version: Version | Kept) -> list[int]:
        """In the order of import."""
        return [copy for copy, held in self.held.items() if any(low <= version.serial < high for low, high in held)]

    def apply(self, change: Change) -> None:
        self._standing = None
        match change:
            case CopyRead():
                self.header, self._copy = change.header, change.copy
                self.readers[change.copy] = change.reader or change.header.reader
                self.held[change.copy] = list(change.held)
            case PostsRecorded():
                self._add(change)
            case PostEdited():
                kept = self.ever[change.place]
                kept.earlier, kept.post, kept.serial = kept.versions, change.post, self._new_serials(1)
            case EarlierVersionFound():
                kept, found = self.ever[change.place], Version(change.post, self._new_serials(1))
                kept.earlier = (*kept.earlier[: change.rank], found, *kept.earlier[change.rank :])
            case PostsRestated():
                for place, post in enumerate(change.posts, change.place):
                    self.ever[place].post = post
            case LinesShifted():
                for kept in self.ever[change.place : change.place + change.count]:
                    kept.post = shifted(kept.post, change.by)
            case PostVanished():
                self.ever[change.place].missing_from = change.missing_from
            case PostReturned():
                kept = self.ever[change.place]
                kept.absences += ((kept.missing_from, self._copy),) if kept.missing_from else ()
                kept.missing_from = None
            case PostAbsorbed():
                del self.ever[change.place]

    def _add(self, change: PostsRecorded) -> None:
        place = len(self.ever) if change.place is None else change.place
        keys = change.keys or [post.id for post in change.posts]
        numbered = enumerate(zip(keys, change.posts, strict=True), self._new_serials(len(keys)))
        self.ever[place:place] = [Kept(key, post, self._copy, serial) for serial, (key, post) in numbered]

    def _new_serials(self, count: int) -> int:
        """The first of them. The copy being read holds them all."""
        first, held = self._serials, self.held[self._copy]
        self._serials += count
        held.append((held.pop()[0] if held and held[-1][1] == first else first, self._serials))
        return first


def numbered_by_line(thread: Thread) -> bool:
    return thread.reader in _LINE_NUMBERED_READERS


def line_of(post: Post) -> int:
    found = _LINE.match(post.id)
    return int(found[0]) if found else 0


def shifted(post: Post, by: int) -> Post:
    """As it would be read that many lines further down."""
    if not by:
        return post
    if post.id.isdecimal() and not post.replies_to:  # nearly every line of a long log
        return replace(post, id=str(int(post.id) + by))
    post_id, *replies_to = (
        _LINE.sub(lambda line: str(int(line[0]) + by), one, count=1) for one in (post.id, *post.replies_to)
    )
    return replace(post, id=post_id, replies_to=tuple(replies_to))
