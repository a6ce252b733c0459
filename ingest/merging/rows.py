"""A record and a copy side by side, post against post, in the thread's order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import merge

from domain.posts import Post, Thread
from domain.record import Kept, Record, numbered_by_line


@dataclass(slots=True)
class Row:
    kept: Kept | None
    seen: Post | None  # in the copy
    stands: Post | None = None  # once the copy is merged; None if it has vanished


def share_ids(record: Record, copy: Thread) -> bool:
    return not numbered_by_line(record.header) and not numbered_by_line(copy)


def rows_by_id(record: Record, copy: Thread) -> list[Row]:
    """Known posts keep the record's order."""
    seen = {post.id: post for post in copy.posts}
    known = {kept.post.id for kept in record.ever}
    fresh: dict[str | None, list[Row]] = {}  # by the known post that follows them
    waiting: list[Row] = []
    for post in seen.values():
        if post.id not in known:
            waiting.append(Row(None, post))
        elif waiting:
            fresh[post.id], waiting = waiting, []
    rows: list[Row] = []
    absent: list[Row] = []
    for kept in record.ever:
        if kept.post.id in seen:
            rows += _interleaved(absent, fresh.get(kept.post.id, []))
            rows.append(Row(kept, seen[kept.post.id]))
            absent = []
        else:
            absent.append(Row(kept, None))
    return [*rows, *_interleaved(absent, waiting)]


def post_of(row: Row) -> Post:
    post = row.kept.post if row.kept else row.seen
    assert post
    return post


def _interleaved(absent: Sequence[Row], fresh: Sequence[Row]) -> Iterator[Row]:
    if absent and fresh:
        posts = [post_of(row) for row in (*absent, *fresh)]
        if all(post.id.isdecimal() for post in posts):
            return iter(merge(absent, fresh, key=lambda row: int(post_of(row).id)))
        if all(post.time for post in posts):
            return iter(merge(absent, fresh, key=lambda row: f"{post_of(row).time}"))
    return iter((*absent, *fresh))
