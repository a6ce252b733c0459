"""A document in the BBCode that phpBB, XenForo, vBulletin and mybb all know. That has no tables or headings."""

import re

from letopis.formats.document import (
    Block,
    Document,
    Heading,
    Items,
    Line,
    Link,
    Paragraph,
    Quotation,
    Span,
    Strong,
    plain,
    safe_url,
    spans_of,
)

# BBCode has no escape that all engines share, and some strip invisible characters. So a look-alike stands in.
# A bracket before a digit opens no tag, and is left for dice.
_MAY_OPEN_A_TAG = re.compile(r"\[(?!\d)")


def render(document: Document) -> str:
    return "\n\n".join(map(_block, document.blocks)) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading():
            title = _line(Strong(block.text))
            return f"[u]{title}[/u]" if block.level < 3 else title
        case Paragraph():
            return _line(block.line)
        case Quotation():
            return "[quote]" + "\n".join(filter(None, map(_line, (block.source, block.words)))) + "[/quote]"
        case Items():
            return _list(list(map(_line, block.lines)))
    rows = [" · ".join(filter(None, map(_line, row))) for row in block.rows]
    return f"[i]{' · '.join(filter(None, map(_line, block.header)))}[/i]\n{_list(rows)}"


def _list(lines: list[str]) -> str:
    return "[list]\n" + "".join(f"[*]{line}\n" for line in lines) + "[/list]"


def _line(line: Line) -> str:
    return "".join(map(_span, spans_of(line)))


def _span(span: Span) -> str:
    text = _MAY_OPEN_A_TAG.sub("［", plain(span))
    if isinstance(span, Link) and (url := safe_url(span.url)):
        return f"[url={url}]{text}[/url]"
    return f"[b]{text}[/b]" if isinstance(span, Strong) else text
