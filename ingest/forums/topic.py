"""The pages of one topic to a thread, with a gap wherever something is missing."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise

from msgspec.structs import replace

from domain.errors import Refusal
from domain.posts import Gap, Post, Thread
from ingest.forums.dice import with_imitations_marked
from ingest.forums.engine import Engine, Page
from ingest.joining import pages_gap


def thread_of(pages: Sequence[Page], engine: Engine) -> Thread:
    _refuse_strangers(pages)
    read = sorted((page for page in pages if page.posts), key=_place)
    if not read:
        raise Refusal("forum-page-without-posts", name=pages[0].name)
    # The later copy of a post keeps the earlier one's place; a copy that was cut short gives way to a whole one.
    by_id = {post.id: post for page in read for post in _posts(page)}
    by_id |= {post.id: post for page in read if not page.cut_short for post in page.posts}
    posts = _comparable(list(by_id.values()))
    marks_rolls = any(roll.verified for post in posts for roll in post.rolls)
    return Thread(
        key=_key(read, engine),
        reader=read[0].engine,
        title=next((page.title for page in read if page.title), ""),
        posts=tuple(with_imitations_marked(posts, engine.dice) if marks_rolls else posts),
        gaps=(*_missing_pages(read), *_cuts(read)),
        marks_rolls=marks_rolls,
    )


def _refuse_strangers(pages: Sequence[Page]) -> None:
    for one, other in pairwise(pages):
        if one.engine != other.engine:
            raise Refusal("formats-mixed", first=one.name, other=other.name)
    for one, other in pairwise(page for page in pages if page.topic):
        if one.topic != other.topic:
            raise Refusal("forum-topics-mixed", first=one.name, other=other.name)


def _place(page: Page) -> tuple[int, int]:
    return page.number, int(page.posts[0].id)


def _posts(page: Page) -> tuple[Post, ...]:
    if not page.cut_short:
        return page.posts
    # `= 17` cut to `= 1` would be a miscount.
    last = page.posts[-1]
    whole = tuple(roll for roll in last.rolls if roll.span and roll.span[1] < len(last.text))
    return (*page.posts[:-1], replace(last, rolls=whole))


def _comparable(posts: list[Post]) -> list[Post]:
    """A time whose zone is unknown cannot be set against one that has a zone, so it is dropped beside them."""
    if not any(_if_zoned(post.time) or _if_zoned(post.edited_at) for post in posts):
        return posts
    return [replace(post, time=_if_zoned(post.time), edited_at=_if_zoned(post.edited_at)) for post in posts]


def _if_zoned(time: datetime | None) -> datetime | None:
    return time if time and time.tzinfo else None


def _key(pages: Sequence[Page], engine: Engine) -> str:
    site = next((page.site for page in pages if page.site), engine.name)
    first = pages[0].posts[0]
    digest = hashlib.sha256(f"{first.id}\n{first.author}\n{first.time}".encode()).hexdigest()[:12]
    return f"{site}-{next((page.topic for page in pages if page.topic), digest)}"


def _missing_pages(pages: Sequence[Page]) -> Iterator[Gap]:
    first, last = pages[0], pages[-1]
    if first.number != 1:
        yield pages_gap(first.posts[0].id if first.repeats_opening else None, 0, first.number)
    for before, page in pairwise(pages):
        if page.number - before.number > 1:
            yield pages_gap(before.posts[-1].id, before.number, page.number)
    if last.goes_on:
        yield Gap(after=last.posts[-1].id, reason="forum-later-pages", values={"page": last.number})


def _cuts(pages: Sequence[Page]) -> Iterator[Gap]:
    whole = {post.id for page in pages if not page.cut_short for post in page.posts}
    for page in pages:
        if page.cut_short and page.posts[-1].id not in whole:
            yield Gap(after=page.posts[-1].id, reason="forum-page-cut")
