"""A thread to its reading. The rulebook is told fight by fight: each reader claims the fights that fit its own."""

from msgspec.structs import replace

from domain.cast import Cast
from domain.events import AnyEvent
from domain.posts import Mode, Thread
from parser.claims import Claims
from parser.imitations import with_only_imitations_unverified
from parser.readers import READERS, is_a_tabletop_game

_NEAR = 8  # posts


def read(thread: Thread, cast: Cast) -> list[AnyEvent]:
    """The same posts and cast always give the same events."""
    from parser.injuries import read_injuries

    events = _read_fights(thread, cast)
    return [*events, *read_injuries(thread, cast, events)]


def _read_fights(thread: Thread, cast: Cast) -> list[AnyEvent]:
    thread = with_only_imitations_unverified(thread)
    readers = [reader for reader in READERS if cast.rules in (None, reader.rules)]
    if sole := next((reader for reader in readers if reader.sole_for and reader.sole_for == thread.reader), None):
        return sole.read(thread, cast)
    claims, rest = Claims(thread), thread
    for reader in (reader for reader in readers if not reader.sole_for):
        taken = claims.add(reader.read(rest if reader.reads_rest else thread, cast), with_posts_between=reader.by_bot)
        if reader.fences and taken:
            fenced = {post.id for span in taken for post in thread.posts[span.start : span.stop]}
            rest = replace(thread, posts=tuple(post for post in rest.posts if post.id not in fenced))
    if not cast.rules and not is_a_tabletop_game(thread):
        claims.add(_unclaimed_fights(thread, cast, claims))
    return claims.events()


def _unclaimed_fights(thread: Thread, cast: Cast, claims: Claims) -> list[AnyEvent]:
    posts = [post for place, post in enumerate(thread.posts) if place not in claims.places and not post.secret]
    # Talk is passed over unless dice or a post in prose stand near it: a long chat log is mostly talk.
    near = {
        at
        for place, post in enumerate(posts)
        if post.rolls or post.mode is Mode.PROSE
        for at in range(place - _NEAR, place + _NEAR)
    }
    if not near:
        return []
    from parser.freeform.reading import read_freeform

    return read_freeform([post for place, post in enumerate(posts) if place in near], cast)
