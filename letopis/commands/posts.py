"""`letopis posts`: what the reader saw, before any rules."""

from argparse import Namespace
from collections.abc import Sequence

from domain.posts import Post, Roll, Thread
from letopis.commands.arguments import Parser, reading_of
from letopis.messages import Catalogue
from letopis.output import Json, show
from letopis.page import Page
from letopis.report import Gap


def declare(parser: Parser) -> None:
    parser.add_sources()
    parser.add_format()
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis import wording

    thread = reading_of(arguments, parse=False).thread
    gaps = wording.gaps(thread, say)
    show(_json(thread, gaps) if arguments.format == "json" else _page(thread, gaps, say), arguments.output)
    return 0


def roll_in_words(roll: Roll, say: Catalogue) -> str:
    if roll.success is not None:
        return f"/try: {say('listing.success' if roll.success else 'listing.failure')}"
    return f"{roll.expression or say('listing.roll')} = {'?' if roll.total is None else roll.total}"


def _json(thread: Thread, gaps: Sequence[Gap]) -> Json:
    return Json({"schema": 1, "posts": list(map(_post, thread.posts)), "gaps": gaps})


def _post(post: Post) -> dict[str, object]:
    return {
        "id": post.id,
        "author": post.author,
        "time": post.time,
        "mode": post.mode,
        "text": post.text,
        "edited": post.edited,
        "secret": post.secret,
        "rolls": list(map(_roll, post.rolls)),
    }


def _roll(roll: Roll) -> dict[str, object]:
    fields = ("expression", "total", "success", "faces", "label", "roller", "verified")
    return {field: getattr(roll, field) for field in fields}


def _page(thread: Thread, gaps: Sequence[Gap], say: Catalogue) -> Page:
    page = Page()
    page.write(say("listing.posts", count=len(thread.posts)), "bold")
    for gap in gaps:
        page.write(gap.reason, "yellow")
    page.skip()
    page.table([(post.id, say(f"modes.{post.mode}"), _said(post, say)) for post in thread.posts])
    return page


def _said(post: Post, say: Catalogue) -> str:
    rolls = "".join(f" [{roll_in_words(roll, say)}]" for roll in post.rolls)
    secret = f"({say('listing.secret')}) " if post.secret else ""
    return secret + (f"{post.author}: " if post.author else "") + post.text + rolls
