"""A text for people, before it is given a markup. Its strings are plain text, which each renderer escapes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from letopis.printable import printable


@dataclass(frozen=True, slots=True)
class Strong:
    text: str


@dataclass(frozen=True, slots=True)
class Link:
    text: str
    url: str  # where it is empty or unsafe, the text stands alone


Span = str | Strong | Link
Line = Sequence[Span] | Span


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    level: int


@dataclass(frozen=True, slots=True)
class Paragraph:
    line: Line


@dataclass(frozen=True, slots=True)
class Quotation:
    words: str
    source: Line


@dataclass(frozen=True, slots=True)
class Items:
    lines: Sequence[Line]


@dataclass(frozen=True, slots=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Line]]


Block = Heading | Paragraph | Quotation | Items | Table


@dataclass(slots=True)
class Document:
    blocks: list[Block] = field(default_factory=list)

    def heading(self, text: str, level: int = 1) -> None:
        self.blocks.append(Heading(text, level))

    def paragraph(self, *spans: Span) -> None:
        if any(spans):
            self.blocks.append(Paragraph(spans))

    def quote(self, words: str, *source: Span) -> None:
        self.blocks.append(Quotation(words, source))

    def items(self, lines: Iterable[Line]) -> None:
        if listed := list(lines):
            self.blocks.append(Items(listed))

    def table(self, header: Sequence[str], rows: Iterable[Sequence[Line]]) -> None:
        if listed := list(rows):
            self.blocks.append(Table(header, listed))


def spans_of(line: Line) -> Sequence[Span]:
    return [line] if isinstance(line, Span) else line


def plain(line: Line) -> str:
    return printable("".join(span if isinstance(span, str) else span.text for span in spans_of(line)))


def safe_url(url: str) -> str:
    """Empty unless it is http(s). No character is left in it that could end a link in any markup."""
    return quote(url, safe=":/?#&=%+,;@~", errors="replace") if re.match(r"https?://\w", url, re.IGNORECASE) else ""
