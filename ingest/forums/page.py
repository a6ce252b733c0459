"""One HTML page of a topic: where it is from, which page it is, and its posts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import urljoin, urlsplit

from domain.patterns import lazy
from ingest.forums.engine import Engine, Page, attribute, first_words, words
from ingest.forums.post import read_posts
from ingest.markup import parse_html
from ingest.source import Source

if TYPE_CHECKING:
    from bs4 import Tag

# Chrome and Edge, then the SingleFile extension.
_SAVED_FROM = lazy(r"(?:saved from url=\(\d+\)|SingleFile\s+url: )(\S+)")
_OWN_ADDRESS = 'link[rel="canonical"], meta[property="og:url"]'
_NEIGHBOURS = 'link[rel="next"], link[rel="prev"]'
_END = lazy(r"</(?:body|html)", re.IGNORECASE)
_PAGE_IN_ADDRESS = lazy(r"[/?&]page[-=/]?(\d{1,6})\b")
_PAGE_NUMBER = lazy(r"\[?(\d{1,6})\]?")


def read_page(source: Source, engine: Engine) -> Page:
    page = parse_html(source.text)
    own = list(_own_addresses(source, page))
    base = _base(page, own)
    links = page.select(", ".join(filter(None, [_NEIGHBOURS, engine.topic_links])))
    # Without the topic's number, each page would pass for a thread of its own.
    links += pager.select("a[href]") if engine.pager and (pager := page.select_one(engine.pager)) else []
    addresses = [_joined(base, link) for link in (*own, *(attribute(tag, "href") for tag in links))]
    topics = [found for found in map(engine.topic.search, addresses) if found]
    address = next(filter(site_of, [*(found.string for found in topics), *addresses, base]), "")
    number, goes_on = _place(page, engine, own)
    title = first_words(page, (*engine.title, "title"))
    found = list(engine.posts(page))
    opens_topic = bool(found and engine.ordinal) and first_words(found[0][1], [engine.ordinal]).strip("#") == "1"
    return Page(
        name=source.name,
        engine=engine.name,
        site=site_of(address),
        topic=topics[0][1] if topics else "",
        title=title,
        posts=read_posts(found, engine, address, title),
        number=number,
        goes_on=goes_on,
        repeats_opening=opens_topic and number > 1,
        # SingleFile leaves closing tags out.
        cut_short=not _END.search(source.text) and "SingleFile" not in source.text[:2000],
    )


def site_of(address: str) -> str:
    """The host of a web address; empty for anything else."""
    with suppress(ValueError):
        parts = urlsplit(address)
        if parts.scheme in ("http", "https"):
            return (parts.hostname or "").removeprefix("www.")
    return ""


def _own_addresses(source: Source, page: "Tag") -> Iterator[str]:
    """What the page says comes first, so that a mirror or a saved copy is the same thread."""
    yield from (attribute(tag, "href", "content") for tag in page.select(_OWN_ADDRESS))
    yield from _SAVED_FROM.findall(source.text[:2000])
    if source.url:
        yield source.url


def _base(page: "Tag", own: list[str]) -> str:
    declared = [attribute(tag, "href") for tag in page.select("base[href]")]
    return next(filter(site_of, [*declared, *own]), "")


def _joined(base: str, link: str) -> str:
    with suppress(ValueError):
        return urljoin(base, link)
    return ""


def _place(page: "Tag", engine: Engine, own: list[str]) -> tuple[int, bool]:
    """The page's number, and whether there is a later one."""
    number, last = None, 0
    if engine.pager and (pager := page.select_one(engine.pager)):
        current = (tag for selector in engine.current_page for tag in pager.select(selector))
        number = next(filter(None, map(_number, current)), None)
        last = max(map(_number, pager.select("a, strong, span")), default=0)
    if number is None:
        number = next((int(found[1]) for found in map(_PAGE_IN_ADDRESS.search, own) if found), 1)
    return number, last > number or page.select_one('link[rel="next"][href]') is not None


def _number(tag: "Tag") -> int:
    found = _PAGE_NUMBER.fullmatch(words(tag) or attribute(tag, "value"))
    return int(found[1]) if found else 0
