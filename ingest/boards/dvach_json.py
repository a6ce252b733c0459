"""A 2ch thread as JSON. How the site marks a real roll is not known, so no roll is verified or forged."""

import re

from msgspec import Struct
from msgspec.structs import replace

from domain.patterns import lazy
from domain.posts import Gap, Thread
from ingest.boards.entries import Entry, board_thread, on_dvach
from ingest.boards.post_lists import has_posts_with, listed_posts
from ingest.boards.posters import poster
from ingest.boards.shown import shown
from ingest.boards.times import MOSCOW, shown_time, unix_time
from ingest.source import Source

_BOARD = lazy(r'"[Bb]oard"\s*+:\s*+"(\w{1,20})"')
_POSTS_IN_INDEX = lazy(r'"posts_count"\s*+:\s*+"?[1-9]')
_IS_INDEX = lazy(r'"is_(?:board|index)"\s*+:\s*+"?(?:true|1)')


class _Post(Struct):
    num: int
    parent: int | None = None
    number: int | None = None
    timestamp: int | None = None
    date: str | None = None
    name: str | None = None
    trip: str | None = None
    subject: str | None = None
    comment: str | None = None
    op: int | bool | None = None


def recognises(source: Source) -> bool:
    return has_posts_with(source, "num", "comment", "parent")


def read(source: Source) -> Thread:
    posts, cut = listed_posts(source, _Post)
    number = posts[-1].parent or posts[-1].num
    # A bare list of posts names its board only in links.
    board = _BOARD.search(source.text) or re.search(rf"/(\w{{1,20}})\\?/res\\?/{number}\.", source.url + source.text)
    place = on_dvach(board[1] if board else "", number)
    thread = board_thread("2ch-json", place, list(map(_entry, posts)), cut=source.name if cut else "")
    if _IS_INDEX.search(source.text) and _POSTS_IN_INDEX.search(source.text) and not thread.gaps:
        return replace(thread, gaps=(Gap(after=thread.posts[0].id, reason="thread-preview"),))
    return thread


def _entry(post: _Post) -> Entry:
    return Entry(
        number=post.num,
        poster=poster(shown(post.name), trip=shown(post.trip), opener=bool(post.op) or not post.parent),
        text=shown(post.comment),
        subject=shown(post.subject),
        time=unix_time(post.timestamp, MOSCOW) or shown_time(post.date or ""),
        place=post.number,
    )
