"""A page's links to the other pages of its thread."""

import re
from dataclasses import dataclass

from bs4 import BeautifulSoup, Tag
from httpx import URL

from ingest.fetch.addresses import linked

_NUMBER = re.compile(r"(\d+)")
_LABEL = re.compile(r"(?:page |страница )?([1-9]\d{0,5})", re.IGNORECASE)
_NEXT = re.compile(r"(?:next|след\w*\.?|далее|впер[её]д)(?: page| страница)?|[>›→]", re.IGNORECASE)
_PREVIOUS = re.compile(r"(?:prev(?:ious)?|пред\w*\.?|назад)(?: page| страница)?|[<‹←]", re.IGNORECASE)
_LONGEST_POSITION = 9


@dataclass(frozen=True, slots=True)
class Pager:
    numbered: dict[int, URL]
    previous: URL | None
    next: URL | None


def parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "lxml")


def pager_of(url: URL, html: str, selector: str) -> Pager:
    page = parsed(html)
    base_tag = page.select_one("base[href]")
    base = (base_tag and linked(url, str(base_tag["href"]))) or url
    bar = page.select_one(selector)
    in_bar = bar.select("a[href]") if bar else []
    links = [
        (tag, target)
        for tag in (*page.select("link[rel=next][href], link[rel=prev][href]"), *in_bar, *page.select("a[rel][href]"))
        if _is_live(tag) and (target := linked(base, str(tag["href"])))
    ]
    bar_links = set(map(id, in_bar))
    return Pager(
        numbered={number: target for tag, target in links if id(tag) in bar_links and (number := _number(tag))},
        previous=next((target for tag, target in links if _leads(tag, "prev", _PREVIOUS, bar_links)), None),
        next=next((target for tag, target in links if _leads(tag, "next", _NEXT, bar_links)), None),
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


def _is_live(link: Tag) -> bool:
    """Some engines keep a greyed-out "next" on the last page."""
    classes = str([tag.get("class") for tag in (link, link.parent) if tag])
    return str(link["href"]).strip()[:1] not in ("", "#") and "inactive" not in classes and "disabled" not in classes


def _number(link: Tag) -> int | None:
    found = _LABEL.fullmatch(link.get_text(" ", strip=True))
    return int(found[1]) if found else None


def _leads(link: Tag, relation: str, words: re.Pattern[str], bar_links: set[int]) -> bool:
    if relation in link.get_attribute_list("rel"):
        return True
    label = link.get_text(" ", strip=True)
    return id(link) in bar_links and bool(words.fullmatch(label.strip("<>«»‹›←→ ") or label))
