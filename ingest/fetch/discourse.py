"""Discourse: a topic's JSON holds its first posts, and the ids by which to ask for the rest."""

import re
from urllib.parse import quote

import msgspec
from httpx import URL

from ingest.fetch.addresses import linked
from ingest.fetch.pages import Copy, NoThread, Page, Site
from ingest.fetch.walk import Walk
from ingest.forums.discourse import DISCOURSE
from ingest.markup import parse_html

POSTS_A_REQUEST = 20

_TOPIC = re.compile(r"(?P<root>.*?)/t/(?P<slug>(?!\d+/)[^/]+/)?(?P<number>\d+)(?:/\w*)?(?:\.json)?")


class _Post(msgspec.Struct):
    id: int


class _Stream(msgspec.Struct):
    posts: list[_Post]
    stream: list[int] = []


class _Topic(msgspec.Struct):
    post_stream: _Stream


def json_addresses(url: URL) -> list[URL]:
    found = _TOPIC.fullmatch(url.path)
    if not found:
        return []
    paths = (f"{found['root']}/t/{slug}{found['number']}.json" for slug in (found["slug"] or "", ""))
    return [url.copy_with(path=quote(path), query=None) for path in paths]


def named_in(url: URL, html: str) -> list[URL]:
    """The topic's JSON, for a page that was reached by another address, such as a post's short link."""
    if not DISCOURSE.sign.search(html):
        return []
    links = (linked(url, str(link["href"])) for link in parse_html(html).select("link[rel=canonical][href]"))
    return json_addresses(url) or [
        json for link in links if link for json in json_addresses(url.copy_with(raw_path=link.raw_path))
    ]


def copy(site: Site, first: Page) -> Copy:
    topic = _stream(first.text)
    held = {post.id for post in topic.posts}
    wanted = [post for post in topic.stream if post not in held]
    walk = Walk(site, first)
    walk.copy.add(first)
    found = _TOPIC.fullmatch(first.url.path)
    if found is None:  # a file put on some server; the reader tells what it lacks
        return walk.copy
    posts = first.url.copy_with(path=quote(f"{found['root']}/t/{found['number']}/posts.json"))
    batches = [wanted[start : start + POSTS_A_REQUEST] for start in range(0, len(wanted), POSTS_A_REQUEST)]
    for done, batch in enumerate(batches, 1):
        site.progress(done, len(batches) + 1)
        url = posts.copy_with(params={"post_ids[]": batch})
        answer = walk.look(url) if walk.has_room() else None
        if isinstance(answer, NoThread) and _stream(answer.text).posts:  # only notices, such as "topic closed"
            walk.copy.documents.append(answer.document)
        else:
            walk.take(url)
        if walk.is_over:
            break
    return walk.copy


def _stream(text: str) -> _Stream:
    try:
        return msgspec.json.decode(text, type=_Topic).post_stream
    except (msgspec.DecodeError, RecursionError):  # the reader reports the damage
        return _Stream([])
