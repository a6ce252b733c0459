"""A document in Markdown, for Discourse, GitHub and Discord."""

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

_MARKS = re.compile(r"[\\`*_\[\]|~#$]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_OPENS_A_LIST = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")


def render(document: Document) -> str:
    return "\n\n".join(map(_block, document.blocks)) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {_line(block.text)}"
        case Paragraph():
            return _line(block.line)
        case Quotation():
            return "  \n".join(f"> {text}" for line in (block.source, block.words) if (text := _line(line)))
        case Items():
            return "\n".join(f"- {_line(line)}" for line in block.lines)
    rows = [map(_line, block.header), ["---"] * len(block.header), *(map(_line, row) for row in block.rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _line(line: Line) -> str:
    return _OPENS_A_LIST.sub(r"\1\\", "".join(map(_span, spans_of(line))).strip())


def _span(span: Span) -> str:
    text = _MARKS.sub(r"\\\g<0>", plain(span)).translate(_ENTITIES)
    # A backslash would not keep a name from being called, or an address from becoming a link or a picture.
    text = text.replace("@", "@\u200b").replace("://", ":\u200b//")
    if isinstance(span, Link) and (url := safe_url(span.url)):
        return f"[{text}]({url})"
    if isinstance(span, Strong) and (words := text.strip()):
        return text.replace(words, f"**{words}**", 1)
    return text.removesuffix("!") + "\\!" if text.endswith("!") else text  # before a link it would make a picture
