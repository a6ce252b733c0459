"""A page's links to the other pages of its thread."""

import re
from dataclasses import dataclass

from bs4 import Tag
from httpx import URL

from ingest.fetch.addresses import linked, site
from ingest.forums.engine import Engine, attribute, words
from ingest.markup import parse_html

_NUMBER = re.compile(r"(\d+)")
_LABEL = re.compile(r"(?:page |страница )?([1-9]\d{0,5})", re.IGNORECASE)
_NEXT = re.compile(r"(?:next|след\w*\.?|далее|впер[её]д)(?: page| страница)?|[>›→]", re.IGNORECASE)
_PREVIOUS = re.compile(r"(?:prev(?:ious)?|пред\w*\.?|назад)(?: page| страница)?|[<‹←]", re.IGNORECASE)
_POSITION = re.compile(r"[?&]start=\d|(?:[?&/]page[-=/]?|&p=)(?P<page>\d+)")
_LONGEST_POSITION = 9
# Some engines keep a greyed-out "next" on the last page.
_DEAD = '[href=""], [href^="#"], .disabled, .disabled > *, [class*="inactive"], [class*="inactive"] > *'


@dataclass(frozen=True, slots=True)
class _Link:
    label: str
    target: URL


@dataclass(frozen=True, slots=True)
class Pager:
    numbered: dict[int, URL]
    previous: URL | None
    next: URL | None


def pager_of(url: URL, html: str, engine: Engine) -> Pager:
    page = parse_html(html)
    _point_at_mirror(page, url)
    base_tag = page.select_one("base[href]")
    base = (base_tag and linked(url, attribute(base_tag, "href"))) or url
    bar = page.select_one(engine.pager) if engine.pager else None
    in_bar = _links(bar, "a", base) if bar else []
    links = in_bar or [link for link in _links(page, "a", base) if _is_page_of(url, link, engine)]
    numbered = {int(found[1]): link.target for link in links if (found := _LABEL.fullmatch(link.label))}
    return Pager(
        numbered=numbered or _counted(page, url),
        previous=_neighbour(_links(page, "[rel~=prev]", base), links, _PREVIOUS),
        next=_neighbour(_links(page, "[rel~=next]", base), links, _NEXT),
    )


def address_of(number: int, numbered: dict[int, URL]) -> URL | None:
    """A pager shows only some pages. The others are at the same address with another position in it."""
    if number in numbered:
        return numbered[number]
    shown = max(numbered, default=1)
    if shown == 1:
        return None
    url = numbered[shown]
    parts = _NUMBER.split(url.raw_path.decode())
    for place in reversed(range(1, len(parts), 2)):
        if len(parts[place]) > _LONGEST_POSITION or parts[place - 1].endswith("%"):
            continue
        position = int(parts[place])
        if position == shown and not parts[place - 1].endswith("start="):
            parts[place] = str(number)
        elif position and position % (shown - 1) == 0 and parts[place - 1].endswith(("start=", "st=", "-", "-s")):
            parts[place] = str(position // (shown - 1) * (number - 1))  # an offset in posts
        else:
            continue
        return url.copy_with(raw_path="".join(parts).encode())
    return None


def _point_at_mirror(page: Tag, url: URL) -> None:
    """A mirror's links may still name the original site. Its own pages are the ones wanted."""
    declared = _links(page, ":is(base, link[rel=canonical])", url)
    if originals := {site(link.target) for link in declared} - {site(url)}:
        for tag in page.select('[href*="//"]'):
            if (target := linked(url, attribute(tag, "href"))) and site(target) in originals:
                tag["href"] = str(url.copy_with(raw_path=target.raw_path))


def _links(within: Tag, selector: str, base: URL) -> list[_Link]:
    tags = within.select(f"{selector}[href]:not({_DEAD})")
    return [_Link(words(tag), target) for tag in tags if (target := linked(base, attribute(tag, "href")))]


def _is_page_of(url: URL, link: _Link, engine: Engine) -> bool:
    """For a theme with a pager of its own: a link into this topic, whose label agrees with its address."""
    here, there = (engine.topic.search(str(address)) for address in (url, link.target))
    if not (here and there and here[1] == there[1]):
        return False
    position = _POSITION.search(str(link.target))
    if position is None:
        return link.label == "1"
    return position["page"] in (None, link.label) or not link.label.isdecimal()


def _counted(page: Tag, url: URL) -> dict[int, URL]:
    """vBulletin 5 may turn its pages by script, and show only how many there are."""
    total = _LABEL.fullmatch(words(page.select_one(".pagenav .pagetotal")))
    if not total or total[1] == "1":
        return {}
    first = url.copy_with(raw_path=re.sub(rb"/page\d+$", b"", url.raw_path.partition(b"?")[0]).rstrip(b"/"))
    return {1: first, int(total[1]): URL(f"{first}/page{total[1]}")}


def _neighbour(declared: list[_Link], in_pager: list[_Link], label: re.Pattern[str]) -> URL | None:
    labelled = (link for link in in_pager if label.fullmatch(link.label.strip("<>«»‹›←→ ") or link.label))
    return next((link.target for link in (*declared, *labelled)), None)
