"""A document on a page for a terminal."""

from letopis.formats.document import (
    Document,
    Heading,
    Items,
    Line,
    Link,
    Paragraph,
    Quotation,
    Strong,
    Table,
    plain,
    safe_url,
    spans_of,
)
from letopis.page import Page


def render(document: Document) -> Page:
    page = Page()
    for block in document.blocks:
        match block:
            case Heading(level=3):
                page.skip()
                page.write(block.text, "bold")
            case Heading():
                page.heading(block.text)
            case Paragraph():
                is_strong = all(isinstance(span, Strong) for span in spans_of(block.line))
                page.write(plain(block.line), "bold" if is_strong else "")
                _links(page, block.line)
            case Quotation():
                if source := plain(block.source):
                    page.write(source, "dim", indent=2)
                _links(page, block.source)
                page.write(block.words, indent=4)
            case Items():
                for line in block.lines:
                    page.write(plain(line), label="- ")
            case Table():
                page.table([block.header, *([plain(cell) for cell in row] for row in block.rows)], indent=2)
    return page


def _links(page: Page, line: Line) -> None:
    for span in spans_of(line):
        if isinstance(span, Link) and (url := safe_url(span.url)):
            page.write_unbroken(f"  {url}")
