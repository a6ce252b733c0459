"""A post's HTML to its author's own words."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from domain.errors import Refusal
from domain.patterns import lazy
from ingest import limits
from ingest.decode import storable
from ingest.selecting import select

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag
    from bs4.element import PageElement

_UNSEEN = frozenset({"script", "style", "noscript", "template", "head", "svg", "iframe", "select", "textarea"})
_BLOCKS = frozenset(
    {"p", "div", "blockquote", "pre", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "hr", "center"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "details", "summary", "fieldset", "legend", "section", "article", "aside"}
)
_TAG_FIRST = lazy(r"\s*+<")
_SPACES = lazy(r"\s+")
_INVISIBLE = lazy("[\u200b\ufeff\xad]")
_SMILEY = lazy("smil|emoji|emoticon", re.IGNORECASE)


class Mark(Struct, frozen=True):
    """A marked element, and where its words stand in the text."""

    element: "Tag"
    span: tuple[int, int]


class OwnText(Struct, frozen=True):
    text: str
    marks: tuple[Mark, ...] = ()


def opens_with_tag(text: str) -> bool:
    return bool(_TAG_FIRST.match(text))


def parse_html(html: str) -> "BeautifulSoup":
    import warnings

    from bs4 import BeautifulSoup

    with warnings.catch_warnings(action="ignore"):  # of XHTML, and of a post that is only an address
        page = BeautifulSoup(html, "lxml")
    if html.count("<") > limits.DEEPEST_TAGS and _depth(page) > limits.DEEPEST_TAGS:
        raise Refusal("tags-too-deep", levels=limits.DEEPEST_TAGS)
    return page


def _depth(page: "Tag") -> int:
    from bs4 import Tag

    depth, level = 0, [page]
    while level := [child for tag in level for child in tag.contents if isinstance(child, Tag)]:
        depth += 1
    return depth


def own_text(
    body: "Tag | str",
    *,
    leave_out: str = "",
    marked: str = "",
    shown_as: "Callable[[Tag], str | None] | None" = None,
    preformatted: bool = False,
) -> OwnText:
    """The text as a browser shows it, with line breaks and spoilers. The tree is not changed.

    `leave_out` selects, in CSS, what is not the author's: quotes, signatures, buttons. `marked` selects the elements
    whose spans are wanted, such as rolls; one inside another is not reported. `shown_as` may give the words for a
    marked element in place of its own. `preformatted` keeps the line breaks of the source, as `<pre>` does.
    """
    root = parse_html(f"<div>{body}</div>") if isinstance(body, str) else body
    # By identity, because tags compare by content.
    foreign = {id(tag) for tag in select(root, leave_out)} if leave_out else set()
    wanted = {id(tag) for tag in select(root, marked)} if marked else set()
    page, marks = _Writer(), []
    for item in _flow(root, foreign, wanted, preformatted):
        if item is None or isinstance(item, str):
            page.add(item)
            continue
        words = shown_as(item) if shown_as else None
        edge = None if item.name in _BLOCKS else ""
        page.add(edge)
        span = page.add_apart(own_text(item, leave_out=leave_out).text if words is None else words)
        page.add(edge)
        marks.append(Mark(item, span))
    return OwnText("".join(page.parts), tuple(marks))


def _flow(root: "Tag", foreign: set[int], wanted: set[int], preformatted: bool) -> "Iterator[str | Tag | None]":
    """Words, marked elements, and None at the edge of a block. Unclosed tags nest too deep for recursion."""
    from bs4.element import NavigableString, Tag

    stack: list[tuple[PageElement | None, bool]] = [(child, preformatted) for child in reversed(root.contents)]
    while stack:
        node, preformatted = stack.pop()
        if type(node) is NavigableString:  # comments are its subclasses
            yield str(node) if preformatted else _SPACES.sub(" ", node)
        elif node is None:
            yield None
        elif not isinstance(node, Tag) or node.name in _UNSEEN:
            continue
        elif id(node) in foreign:
            yield None if node.name in _BLOCKS else " "
        elif id(node) in wanted:
            yield node
        else:
            yield _opening(node)
            if node.name in _BLOCKS:
                stack.append((None, False))
            stack.extend((child, preformatted or node.name == "pre") for child in reversed(node.contents))


def _opening(tag: "Tag") -> str | None:
    if tag.name == "br":
        return "\n"
    if tag.name == "img":
        # `(d20: 8)` may be shown with a smiley for its end; other pictures have file names for words.
        return f"{tag.get('alt', '')}" if _SMILEY.search(f"{tag.get('class')} {tag.get('src')}") else " "
    if tag.name in ("td", "th"):
        return " "
    return None if tag.name in _BLOCKS else ""


class _Writer:
    """Holds white space back until words follow, so that a span, once given, stays true."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.length = 0
        self.breaks = 0
        self.space = False
        self.after_mark = False

    def add(self, words: str | None) -> None:
        if words is None:
            self.breaks = max(self.breaks, 1)
            return
        for number, line in enumerate(_cleaned(words).split("\n")):
            self.breaks += number > 0
            self.space |= line[:1].isspace() or (self.after_mark and line[:1].isalnum())
            if line.strip():
                self._write(" ".join(line.split()))
                self.space = line[-1].isspace()

    def add_apart(self, words: str) -> tuple[int, int]:
        """Keeps `= 25` from fusing with a `1d10` that follows."""
        words = _cleaned(words).strip()
        if words:
            self.space |= bool(self.parts) and self.parts[-1][-1] not in "([«"
            self._write(words)
            self.after_mark = True
        return self.length - len(words), self.length

    def _write(self, words: str) -> None:
        gap = "\n" * min(self.breaks, 2) or " " * self.space
        self.parts.append(gap + words if self.parts else words)
        self.length += len(self.parts[-1])
        self.breaks, self.space, self.after_mark = 0, False, False


def _cleaned(words: str) -> str:
    return storable(_INVISIBLE.sub("", words))
