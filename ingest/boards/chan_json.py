"""A thread from 4chan's JSON API, or from vichan's copy of that API."""

import re
from datetime import UTC

from msgspec import Struct

from domain.patterns import lazy
from domain.posts import Thread
from ingest.boards.entries import Entry, Place, board_thread
from ingest.boards.post_lists import has_posts_with, listed_posts
from ingest.boards.posters import poster
from ingest.boards.shown import shown
from ingest.boards.times import unix_time
from ingest.source import Source

_SERVER_ROLL = lazy(r'\s*+(?:<b>[Rr]olled \d.{0,900}?</b>|<table class="diceroll">.{0,1500}?</table>)', re.DOTALL)
_ADDRESS = lazy(r"(?P<site>https?://[^?#]+)/(?P<board>\w+)/(?P<folder>thread|res)/\d")


class _Post(Struct):
    no: int
    resto: int = 0
    time: int | None = None
    now: str | None = None  # only 4chan has it
    name: str | None = None
    trip: str | None = None
    id: str | None = None
    sub: str | None = None
    com: str | None = None


def recognises(source: Source) -> bool:
    return has_posts_with(source, "no", "resto")


def read(source: Source) -> Thread:
    posts, cut = listed_posts(source, _Post)
    entries = list(map(_entry, posts))
    return board_thread("chan-json", _place(posts[0], source.url), entries, cut=source.name if cut else "")


def _place(first: _Post, url: str) -> Place:
    """The file does not name its board, so the time of its first post tells equal numbers apart."""
    number, link = first.resto or first.no, ""
    if address := _ADDRESS.match(url):
        site = address["site"].replace("//a.4cdn.org", "//boards.4chan.org")
        link = f"{site}/{address['board']}/{address['folder']}/{number}" + ("#p" if first.now else ".html#")
    return Place("4chan" if first.now else "vichan", str(first.time or ""), number, link)


def _entry(post: _Post) -> Entry:
    body = post.com or ""
    roll = _SERVER_ROLL.match(body)
    return Entry(
        number=post.no,
        poster=poster(shown(post.name), trip=shown(post.trip), poster_id=post.id or "", opener=not post.resto),
        text=shown(body[roll.end() :] if roll else body),
        subject=shown(post.sub),
        time=unix_time(post.time, UTC),
        server_roll=shown(roll[0]) if roll else "",
    )
