"""A post's element to a post."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from domain.posts import Post
from ingest.forums.dice import rolls_of
from ingest.forums.engine import Engine, attribute, first_words
from ingest.markup import own_text
from ingest.times import day_comes_first, machine_time, written_time, zone_shown

if TYPE_CHECKING:
    from bs4 import Tag

_STAMPS = ("datetime", "content", "data-timestamp", "data-time", "data-posted")
_MEMBER = re.compile(
    r"(?:(?:memberlist|member)\.php\?(?:[^#]{0,80}&)?u=|profile\.php\?id=|members/[^/]{0,80}\."
    r"|(?:/profile/|/members?/|member\.php\?))(\d+)\b"
)


def read_posts(found: Sequence[tuple[str, "Tag"]], engine: Engine, address: str) -> tuple[Post, ...]:
    """Takes the elements apart as it goes."""
    # Last first: after an unclosed tag, each post lies inside the one before.
    elements = [(post_id, element.extract()) for post_id, element in reversed(found)][::-1]
    parts = [(post_id, element, *_split(element, engine)) for post_id, element in elements]
    day_first = day_comes_first(_shown(tag) for _, frame, _, _ in parts for tag in _dates(frame, engine))
    posts = []
    for post_id, frame, body, edit_note in parts:
        if body is None:
            continue  # an advert, a deleted post's stub, or the place where the page was cut
        time, edited_at = _times(frame, edit_note, engine, day_first)
        text = own_text(
            body,
            leave_out=engine.quotes,
            marked=engine.dice.marked if engine.dice else "",
            shown_as=engine.dice.shown_as if engine.dice else None,
        )
        post = Post(
            id=post_id,
            author=attribute(frame, "data-author") or first_words(frame, engine.author),
            text=text.text,
            rolls=rolls_of(text, engine.dice),
            time=time,
            account=_account(frame),
            replies_to=quoted_posts(body, engine),
            link=engine.link(address, post_id) if address else "",
            edited=edit_note is not None,
            edited_at=edited_at,
        )
        posts.append(post)
    return tuple(posts)


def quoted_posts(body: "Tag", engine: Engine) -> tuple[str, ...]:
    """The posts that this one quotes, but not those that they quote in turn."""
    quotes = body.select(engine.quotes)
    known = {id(quote) for quote in quotes}
    outermost = (quote for quote in quotes if known.isdisjoint(map(id, quote.parents)))
    found = (engine.quoted_post.search(_heading(quote, known)) for quote in outermost)
    return tuple(dict.fromkeys(match[1] for match in found if match))


def _heading(quote: "Tag", quotes: set[int]) -> str:
    """The attributes of a quote and of what opens it, up to any quote inside."""
    tags = [quote]
    for tag in quote.find_all(True, limit=12):
        if id(tag) in quotes:
            break
        tags.append(tag)
    return " ".join(f"{name}={value}" for tag in tags for name, value in tag.attrs.items())


def _split(element: "Tag", engine: Engine) -> "tuple[Tag | None, Tag | None]":
    """Takes out the body and the edit note, so that no name or date in them passes for the post's own."""
    for tag in element.select(engine.furniture) if engine.furniture else ():
        tag.extract()
    notes = element.select(engine.edit_note) if engine.edit_note else []
    own_notes = [note.extract() for note in notes if not note.css.closest(engine.quotes)]
    body = next(filter(None, map(element.select_one, engine.body)), None)
    return body.extract() if body else None, own_notes[-1] if own_notes else None


def _account(frame: "Tag") -> str:
    if holder := frame if frame.get("data-user-id") else frame.select_one("[data-user-id]"):
        return attribute(holder, "data-user-id").lstrip("0")  # 0 is a guest
    links = (_MEMBER.search(attribute(link, "href")) for link in frame.css.iselect("a[href]"))
    return next((found[1] for found in links if found), "")


def _dates(frame: "Tag", engine: Engine) -> Iterator["Tag"]:
    for selector in engine.time:
        yield from frame.css.iselect(selector)


def _times(
    frame: "Tag", edit_note: "Tag | None", engine: Engine, day_first: bool | None
) -> tuple[datetime | None, datetime | None]:
    """When the post was made and edited, both with a zone or both without."""
    exact, shown = _stamp(frame), None
    for tag in _dates(frame, engine):
        exact, shown = exact or _stamp(tag), written_time(_shown(tag), day_first)
        if exact or shown:
            break
    if edit_note is None:
        return exact or shown, None
    notes = [*edit_note.select("time, .DateTime"), edit_note]
    if edited := next(filter(None, map(_stamp, notes)), None):
        return exact or shown, edited
    edited = next(filter(None, (written_time(_shown(note), day_first) for note in notes)), None)
    if edited and exact and exact.tzinfo:
        zone = zone_shown(shown, exact) if shown else None
        edited = edited.replace(tzinfo=zone) if zone else None
    return exact or shown, edited


def _stamp(tag: "Tag") -> datetime | None:
    return next(filter(None, (machine_time(attribute(tag, name)) for name in _STAMPS)), None)


def _shown(tag: "Tag") -> str:
    return " ".join(f"{attribute(tag, 'title')} | {tag.get_text(' ')}".split())
