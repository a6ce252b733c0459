"""`letopis posts`: what the reader saw, before any rules."""

from argparse import Namespace

from domain.posts import Post, Roll, Thread
from letopis.commands.arguments import Parser, sources
from letopis.messages import Catalogue
from letopis.output import Json, show
from letopis.page import Page
from letopis.wording import gaps


def declare(parser: Parser) -> None:
    parser.add_sources()
    parser.add_format()
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis.cast_file import load_cast
    from letopis.sources import thread_of

    thread = thread_of(sources(arguments), load_cast(arguments.cast), arguments.encoding, arguments.cookies)
    show(_json(thread, say) if arguments.format == "json" else _page(thread, say), arguments.output)
    return 0


def roll_in_words(roll: Roll, say: Catalogue) -> str:
    if roll.success is not None:
        return f"/try: {say('listing.success' if roll.success else 'listing.failure')}"
    return f"{roll.expression or say('listing.roll')} = {'?' if roll.total is None else roll.total}"


def _json(thread: Thread, say: Catalogue) -> Json:
    return Json({"schema": 1, "posts": list(map(_post, thread.posts)), "gaps": gaps(thread, say)})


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


def _page(thread: Thread, say: Catalogue) -> Page:
    page = Page()
    page.write(say("listing.posts", count=len(thread.posts)), "bold")
    for gap in gaps(thread, say):
        page.write(gap.reason, "yellow")
    page.skip()
    page.table([(post.id, say(f"modes.{post.mode}"), _said(post, say)) for post in thread.posts])
    return page


def _said(post: Post, say: Catalogue) -> str:
    rolls = "".join(f" [{roll_in_words(roll, say)}]" for roll in post.rolls)
    secret = f"({say('listing.secret')}) " if post.secret else ""
    return secret + (f"{post.author}: " if post.author else "") + post.text + rolls
