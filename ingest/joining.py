"""Pages or copies of one thread, whose posts have ids of their own, to that thread."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from domain.errors import Refusal
from domain.posts import Gap, Post, Thread

START_MISSING = "start-missing"  # its `count` is how many posts come before the part


def joined(named_parts: Sequence[tuple[str, Thread]]) -> Thread:
    """In the order of post numbers and without repeats. Of two copies of a post, the one given later is kept."""
    first_name, first = named_parts[0]
    for name, part in named_parts:
        if part.key != first.key:
            raise Refusal("threads-differ", first=first_name, other=name, first_key=first.key, other_key=part.key)
    parts = [part for _, part in named_parts]
    posts = sorted({post.id: post for part in parts for post in part.posts}.values(), key=_number)
    earliest = min(parts, key=lambda part: _number(part.posts[0]))
    gaps = {gap.after: gap for gap in _open_gaps(parts, posts)}
    marks_rolls = any(part.marks_rolls for part in parts)
    return replace(earliest, posts=tuple(posts), gaps=tuple(gaps.values()), marks_rolls=marks_rolls)


def pages_gap(after: str | None, before: int, following: int) -> Gap:
    if following - before == 2:
        return Gap(after=after, reason="forum-page-missing", values={"page": before + 1})
    return Gap(after=after, reason="forum-pages-missing", values={"first": before + 1, "last": following - 1})


def _number(post: Post) -> int:
    return int(post.id)


def _open_gaps(parts: Sequence[Thread], posts: Sequence[Post]) -> Iterator[Gap]:
    """The gaps that no other part fills."""
    places = {post.id: place for place, post in enumerate(posts)}
    unbroken = {post_id for part in parts for post_id in _followed(part)}
    for part in parts:
        for gap in part.gaps:
            if gap.reason != START_MISSING:
                if gap.after not in unbroken:
                    yield gap
            elif not (held := places[part.posts[0].id]):
                yield gap
            elif posts[held - 1].id not in unbroken and (count := int(gap.values["count"]) - held) > 0:
                yield Gap(after=posts[held - 1].id, reason="posts-skipped", values={"count": count})


def _followed(part: Thread) -> set[str]:
    """The posts whose next post this part holds."""
    return {post.id for post, _ in pairwise(part.posts)} - {gap.after for gap in part.gaps}
