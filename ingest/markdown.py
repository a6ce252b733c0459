"""Markup that an exporter has turned into tags, back to the Markdown that was typed."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ingest.markup import own_text
from ingest.selecting import select

if TYPE_CHECKING:
    from bs4 import Tag


def restore_marks(body: "Tag", marks: Mapping[str, tuple[str, str]]) -> None:
    """`marks` has, by tag name, what to put before and after the element's words. The tree is changed."""
    for tag in select(body, ", ".join(marks)):
        before, after = marks[tag.name]
        tag.insert(0, before)
        tag.append(after)


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.split("\n"))


def shown_as_quote(element: "Tag") -> str:
    return quoted(own_text(element).text)
