"""A post's element to a post."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from domain.patterns import lazy
from domain.posts import Post
from ingest.forums.clock import Clock
from ingest.forums.dice import rolls_of
from ingest.forums.engine import Engine, attribute, first_words
from ingest.markup import own_text
from ingest.selecting import matching, select, select_one

if TYPE_CHECKING:
    from bs4 import Tag

_MEMBER = lazy(
    r"(?:(?:memberlist|member)\.php\?(?:[^#]{0,80}&)?u=|profile\.php\?id=|members/[^/]{0,80}\."
    r"|(?:/profile/|/members?/|member\.php\?))(\d+)\b"
)


def read_posts(found: Sequence[tuple[str, "Tag"]], engine: Engine, address: str, title: str) -> tuple[Post, ...]:
    """Takes the elements apart as it goes."""
    # Last first: after an unclosed tag, each post lies inside the one before.
    frames = [(post_id, element.extract()) for post_id, element in reversed(found)][::-1]
    parts = [(post_id, frame, *_split(frame, engine)) for post_id, frame in frames]
    clock = Clock([frame for _, frame in frames], engine.time)
    dice = engine.dice
    posts = []
    for post_id, frame, body, edit_note in parts:
        if body is None:
            continue  # an advert, a deleted post's stub, or the place where the page was cut
        _drop_subject(body, title)
        text = own_text(body, leave_out=engine.quotes, marked=dice.marked, shown_as=dice.shown_as)
        post = Post(
            id=post_id,
            author=attribute(frame, "data-author") or first_words(frame, engine.author),
            text=text.text,
            rolls=rolls_of(text, dice),
            time=clock.posted(frame),
            account=_account(frame),
            replies_to=quoted_posts(body, engine),
            link=engine.link(address, post_id) if address else "",
            edited=edit_note is not None,
            edited_at=clock.edited(edit_note) if edit_note else None,
        )
        posts.append(post)
    return tuple(posts)


def quoted_posts(body: "Tag", engine: Engine) -> tuple[str, ...]:
    """The posts that this one quotes, but not those that they quote in turn."""
    quotes = select(body, engine.quotes)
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
    for tag in select(element, engine.furniture) if engine.furniture else ():
        tag.extract()
    notes = select(element, engine.edit_note) if engine.edit_note else []
    own_notes = [note.extract() for note in notes if not note.css.closest(engine.quotes)]
    body = next(filter(None, (select_one(element, selector) for selector in engine.body)), None)
    return body.extract() if body else None, own_notes[-1] if own_notes else None


def _drop_subject(body: "Tag", title: str) -> None:
    """A board that moved to a new engine may have put each reply's subject into its text."""
    opening = body.find(string=re.compile(r"\S"))
    if opening and opening.strip() == f"Re: {title}":
        opening.extract()


def _account(frame: "Tag") -> str:
    if holder := frame if frame.get("data-user-id") else select_one(frame, "[data-user-id]"):
        return attribute(holder, "data-user-id").lstrip("0")  # 0 is a guest
    links = (_MEMBER.search(attribute(link, "href")) for link in matching(frame, "a[href]"))
    return next((found[1] for found in links if found), "")
