"""How a forum engine is described, and what comes of reading one of its pages."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from domain.patterns import lazy
from domain.posts import Post, Roll
from ingest.selecting import matching, select

if TYPE_CHECKING:
    from bs4 import Tag

# For engines whose edit note has no class of its own.
SAYS_EDITED = ':-soup-contains("dited", "едактир", "едагув", "змен", "earbeitet", "odifi")'

PostFinder = Callable[["Tag"], Iterable[tuple[str, "Tag"]]]


class Dice(Struct, frozen=True, kw_only=True):
    """An engine's own rolls."""

    marked: str = ""
    look: re.Pattern[str] | None = None  # what makes typed text an imitation of one
    shown_as: "Callable[[Tag], str | None] | None" = None
    read: "Callable[[Tag], Roll | None] | None" = None  # where the markup tells more than the words


class Engine(Struct, frozen=True, kw_only=True):
    """Strings are CSS selectors. Those in a tuple are tried in order."""

    name: str
    sign: re.Pattern[str]  # found in the page's source, so that detection needs no parsing
    topic: re.Pattern[str]  # the topic's number in an address
    topic_links: str = ""  # links to the topic, for a page that does not give its own address
    title: tuple[str, ...] = ("h1",)
    pager: str = ""
    current_page: tuple[str, ...] = ()  # within the pager

    posts: PostFinder  # each post's id and element; the rest is looked for inside it
    link: Callable[[str, str], str]  # from the page's address and the post's id
    body: tuple[str, ...]
    author: tuple[str, ...]
    time: tuple[str, ...]
    edit_note: str = ""
    ordinal: str = ""  # the post's number in the topic, on engines that repeat the first post on every page
    quotes: str
    quoted_post: re.Pattern[str]  # a post's id in the markup of a quote
    furniture: str = ""  # signatures, buttons and the like
    dice: Dice = Dice()


class Page(Struct, frozen=True, kw_only=True):
    name: str
    engine: str
    site: str = ""
    topic: str = ""
    title: str = ""
    posts: tuple[Post, ...] = ()
    number: int = 1
    goes_on: bool = False  # the topic has later pages
    repeats_opening: bool = False
    cut_short: bool = False


def in_a_tag(pattern: str) -> re.Pattern[str]:
    """A post may speak of another engine's markup, but cannot hold a tag of it."""
    return lazy(rf"<[a-zA-Z][^<>]*?(?:{pattern})")


def numbered(selector: str, pattern: str, holder: str = "") -> PostFinder:
    """Posts whose element has `pattern` for its id or name. With `holder`, the element is only an anchor in one."""
    wanted = lazy(pattern)

    def find(page: "Tag") -> Iterator[tuple[str, "Tag"]]:
        for tag in select(page, selector):
            found = wanted.fullmatch(attribute(tag, "id", "name", "data-content"))
            if found and (post := tag.css.closest(holder) if holder else tag):
                yield found[1], post

    return find


def attribute(tag: "Tag", *names: str) -> str:
    return next((str(tag[name]).strip() for name in names if tag.get(name)), "")


def words(tag: "Tag | None") -> str:
    return " ".join(tag.get_text().split()) if tag else ""


def first_words(within: "Tag", selectors: Iterable[str]) -> str:
    tags = (tag for selector in selectors for tag in matching(within, selector))
    return next(filter(None, map(words, tags)), "")
