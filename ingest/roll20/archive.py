"""A saved chat archive, or a piece of its markup. A page may hold each message twice: drawn, and in `msgdata`."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.errors import Refusal
from domain.patterns import lazy
from domain.posts import Gap, Mode, Post, Thread
from ingest.known_names import opening_name
from ingest.roll20.labels import system_of
from ingest.roll20.msgdata import ASSIGNMENT, stored
from ingest.roll20.rendered import rendered
from ingest.source import Options, Source

_MESSAGE = lazy(r"""<div\s(?=[^<>]{0,400}?class=["']?message\b)[^<>]{0,400}?data-messageid=""")


def recognises(source: Source) -> bool:
    text = source.text
    return bool(("data-messageid" in text and _MESSAGE.search(text)) or ("<script" in text and ASSIGNMENT.search(text)))


def read(sources: Sequence[Source], options: Options) -> Thread:
    posts: dict[str, Post] = {}
    gaps = []
    templates: set[str] = set()
    for source in sources:
        drawn, (kept, damaged) = rendered(source.text), stored(source.text)
        own = _merged(drawn.posts, kept.posts)
        if not own:
            raise Refusal("tabletop-without-messages", name=source.name)
        posts.update((post.id, post) for post in own)
        templates |= drawn.templates | kept.templates
        if kept.cut or (drawn.cut and not kept.posts):
            gaps.append(Gap(after=own[-1].id, reason="chat-cut", values={"name": source.name}))
        if damaged and len(own) < len(kept.posts) + damaged:
            gaps.append(Gap(after=None, reason="messages-damaged", values={"name": source.name, "count": damaged}))
    names = {post.author for post in posts.values()}
    return Thread(
        key=f"roll20-{next(iter(posts))}",
        reader="roll20-page",
        posts=tuple(_with_author(post, names) for post in posts.values()),
        gaps=tuple(gaps),
        marks_rolls=True,
        system=system_of(templates),
    )


def _merged(drawn: Sequence[Post], kept: Sequence[Post]) -> list[Post]:
    """The drawn copy has a card as the table saw it; the stored one has the exact time and every author."""
    posts = {post.id: post for post in drawn}
    for post in kept:
        seen = posts.get(post.id, post)
        posts[post.id] = replace(
            post, text=seen.text, mode=seen.mode, rolls=seen.rolls, secret=post.secret or seen.secret
        )
    return [posts[post.id] for post in kept] if len(posts) == len(kept) else list(posts.values())


def _with_author(post: Post, names: set[str]) -> Post:
    """An emote has no name over it, and begins with one."""
    if post.author or post.mode is not Mode.ME:
        return post
    return replace(post, author=opening_name(post.text, names))
