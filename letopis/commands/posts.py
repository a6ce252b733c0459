"""`letopis posts`: what the reader saw, before any rules."""

from argparse import Namespace
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from domain.posts import Post, Roll, Thread
from letopis.commands.arguments import Parser, reading_of
from letopis.formats.phrases import roll_in_words
from letopis.formats.times import moment
from letopis.formats.word_diff import word_diff
from letopis.messages import Catalogue
from letopis.output import Json, show
from letopis.page import Page
from letopis.report import Gap

if TYPE_CHECKING:
    from letopis.post_history import Copy, PostHistory, Sighting


def declare(parser: Parser) -> None:
    parser.add_sources()
    parser.add_format()
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis import post_history, wording

    reading = reading_of(arguments, parse=False)
    thread, stored = reading.thread, reading.stored
    gaps = wording.gaps(thread, say)
    copies = post_history.copies_of(stored) if stored.heads else []  # a file has none
    histories = post_history.histories(stored)
    if arguments.format == "json":
        past = {"copies": copies, "history": list(map(_history, histories))} if copies else {}
        show(Json({"schema": 1, "posts": list(map(_post, thread.posts)), "gaps": gaps, **past}), arguments.output)
    else:
        page = _page(thread, gaps, say)
        _write_histories(page, histories, say)
        _write_copies(page, copies, say)
        show(page, arguments.output)
    return 0


def _history(history: "PostHistory") -> dict[str, object]:
    return {
        "id": history.id,
        "missing_from": history.missing_from and history.missing_from.number,
        "versions": [
            {**_post(one.post), "id": history.id, "first_seen": one.first.number, "last_seen": one.last.number}
            for one in history.versions
        ],
    }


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


def _write_histories(page: Page, histories: Sequence["PostHistory"], say: Catalogue) -> None:
    if histories:
        page.heading(say("history.changes"))
    for history in histories:
        rows = [f"{_said(one.post, say)} ({_seen(one, say)})" for one in history.versions]
        for old, new in pairwise(_said(one.post, say) for one in history.versions):
            rows.append(f"{say('history.difference')} {word_diff(old, new)}")
        if copy := history.missing_from:
            rows.append(say("history.missing", copy=copy.number, at=moment(copy.captured)))
        page.table([("" if rank else history.id, row) for rank, row in enumerate(rows)])


def _seen(sighting: "Sighting", say: Catalogue) -> str:
    first, last = sighting.first, sighting.last
    times = {"first_at": moment(first.captured), "last_at": moment(last.captured)}
    return say("history.seen-once" if first == last else "history.seen", first=first.number, last=last.number, **times)


def _write_copies(page: Page, copies: Sequence["Copy"], say: Catalogue) -> None:
    if copies:
        page.heading(say("history.copies"))
        page.table([(str(copy.number), moment(copy.captured), ", ".join(copy.addresses)) for copy in copies])


def _said(post: Post, say: Catalogue) -> str:
    rolls = "".join(f" [{roll_in_words(roll, say)}]" for roll in post.rolls)
    secret = f"({say('listing.secret')}) " if post.secret else ""
    return secret + (f"{post.author}: " if post.author else "") + post.text + rolls
