"""A Discourse topic's JSON, whole or in parts."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import groupby

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.errors import Refusal
from domain.patterns import lazy
from domain.posts import Gap, Post, Thread
from ingest.decode import storable
from ingest.forums.discourse import DISCOURSE, by_post_number
from ingest.forums.engine import Page
from ingest.forums.page import site_of
from ingest.forums.post import quoted_posts
from ingest.forums.topic import thread_of
from ingest.markup import own_text, parse_html
from ingest.rolls import find_rolls
from ingest.source import Options, Source

_OBJECT = lazy(r"\s*\{")
_STREAM = lazy(r'"post_stream"\s*:\s*\{')
_POSTS = lazy(r'"posts"\s*:\s*\[\s*')
_COMMA = lazy(r"[\s,]*")
_SMALL_ACTION = 3  # "closed this topic", and the like


class _Post(Struct):
    id: int
    post_number: int
    topic_id: int | None = None
    username: str | None = None
    user_id: int | None = None
    cooked: str | None = None
    created_at: datetime | None = None
    updated_at: datetime | None = None
    version: int = 1
    post_type: int = 1
    reply_to_post_number: int | None = None


class _Stream(Struct):
    posts: list[_Post]
    stream: list[int] = []  # the id of every post of the topic


class _Topic(Struct):
    post_stream: _Stream
    id: int | None = None
    title: str = ""
    cut_short: bool = False


def recognises(source: Source) -> bool:
    return bool(_OBJECT.match(source.text) and _STREAM.search(source.text))


def read(sources: Sequence[Source], options: Options) -> Thread:
    topics = [_parsed(source) for source in sources]
    thread = thread_of([_page(source, topic) for source, topic in zip(sources, topics, strict=True)], DISCOURSE)
    in_order = by_post_number(thread)
    if stream := max((topic.post_stream.stream for topic in topics), key=len):
        held = {post.id: post for topic in topics for post in topic.post_stream.posts}
        return replace(in_order, gaps=(*_missing(stream, held), *thread.gaps))
    return in_order


def _parsed(source: Source) -> _Topic:
    try:
        try:
            return msgspec.convert(json.loads(source.text, strict=False), _Topic)
        except json.JSONDecodeError:
            if not (posts := list(_whole_posts(source.text))):
                raise
            return _Topic(_Stream(msgspec.convert(posts, list[_Post])), cut_short=True)
    except RecursionError as error:
        raise Refusal("nested-too-deep", name=source.name) from error
    except (ValueError, msgspec.ValidationError) as error:
        raise Refusal("forum-json-damaged", name=source.name, cause=storable(str(error))) from error


def _whole_posts(text: str) -> Iterator[object]:
    """The posts that come before the place where the file breaks off."""
    decoder, gap = json.JSONDecoder(strict=False), _POSTS.search(text)
    with suppress(json.JSONDecodeError):
        while gap:
            post, end = decoder.raw_decode(text, gap.end())
            yield post
            gap = _COMMA.match(text, end)


def _page(source: Source, topic: _Topic) -> Page:
    posts = topic.post_stream.posts
    return Page(
        name=source.name,
        engine="discourse-json",
        site=site_of(source.url),
        topic=str(topic.id or next((post.topic_id for post in posts if post.topic_id), "")),
        title=storable(topic.title),
        posts=tuple(_post(post, source.url) for post in posts if post.post_type != _SMALL_ACTION),
        cut_short=topic.cut_short,
    )


def _post(post: _Post, address: str) -> Post:
    body = parse_html(storable(post.cooked or ""))
    text = own_text(body, leave_out=f"{DISCOURSE.quotes}, {DISCOURSE.furniture}").text
    answered = [str(post.reply_to_post_number)] if post.reply_to_post_number else []
    return Post(
        id=str(post.post_number),
        author=storable(post.username or ""),
        text=text,
        rolls=find_rolls(text),
        time=post.created_at,
        account=str(post.user_id or ""),
        replies_to=tuple(dict.fromkeys([*answered, *quoted_posts(body, DISCOURSE)])),
        link=DISCOURSE.link(address, str(post.post_number)),
        edited=post.version > 1,
        edited_at=post.updated_at if post.version > 1 else None,
    )


def _missing(stream: list[int], held: dict[int, _Post]) -> Iterator[Gap]:
    after = None
    for present, ids in groupby(stream, key=held.__contains__):
        if not present:
            yield Gap(after=after, reason="forum-posts-missing", values={"count": len(list(ids))})
            continue
        spoken = [held[post_id] for post_id in ids if held[post_id].post_type != _SMALL_ACTION]
        after = str(spoken[-1].post_number) if spoken else after
