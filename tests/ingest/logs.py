"""Reading a log given as text."""

from collections.abc import Sequence

from domain.posts import Post, Thread
from ingest.load import from_bytes
from ingest.read import read_thread

Brief = tuple[object, ...]


def thread_of(*texts: str, line_templates: Sequence[str] = (), dice_bots: Sequence[str] = ()) -> Thread:
    parts = [from_bytes(text.encode(), f"part{number}.txt") for number, text in enumerate(texts, 1)]
    return read_thread(parts, encoding="utf-8", line_templates=line_templates, dice_bots=dice_bots)


def brief(post: Post) -> Brief:
    """Author, mode and text, then the outcome or total of each roll."""
    results = (roll.success if roll.expression == "try" else roll.total for roll in post.rolls)
    return (post.author, post.mode.value, post.text, *results)


def briefs(*lines: str, line_templates: Sequence[str] = ()) -> list[Brief]:
    return [brief(post) for post in thread_of("\n".join(lines), line_templates=line_templates).posts]
