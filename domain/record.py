"""A thread's history: every post that any copy held, in every version. It is a fold of stored changes.

The tags are stored. Give a new field a default; for any other change, add a change with a new tag.
"""

from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from domain.posts import Post, Thread


class Fact(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="fact"):
    """Anything that a stream holds."""


class CopyRead(Fact, frozen=True, kw_only=True, tag="copy-read.v1"):
    """Opens the changes that one copy brings."""

    copy: int  # copies are numbered from 1, as they were imported
    header: Thread  # as it stands with this copy, without posts


class PostsRecorded(Fact, frozen=True, kw_only=True, tag="posts-recorded.v1"):
    posts: tuple[Post, ...]


Change = CopyRead | PostsRecorded


@dataclass(slots=True)
class Kept:
    key: str  # names the post for good: through edits, shifted lines and better readers
    post: Post
    first_seen: int  # the number of a copy


class Record:
    def __init__(self) -> None:
        self.header = Thread(key="", reader="")
        self.kept: list[Kept] = []
        self._copy = 0

    def apply(self, change: Change) -> None:
        match change:
            case CopyRead():
                self.header, self._copy = change.header, change.copy
            case PostsRecorded():
                self.kept += (Kept(post.id, post, self._copy) for post in change.posts)

    def thread(self) -> Thread:
        """As it stands now."""
        return replace(self.header, posts=tuple(kept.post for kept in self.kept))
