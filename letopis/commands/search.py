"""`letopis search`: the stored posts that hold some words, or that are a character's."""

import re
from argparse import Namespace
from typing import TYPE_CHECKING

from domain.errors import Refusal
from letopis.commands.arguments import Parser, archive_of
from letopis.formats.phrases import place_of
from letopis.formats.times import minute
from letopis.messages import Catalogue
from letopis.output import Json, show
from letopis.page import Page

if TYPE_CHECKING:
    from letopis.archiving.searching import Found


def declare(parser: Parser) -> None:
    parser.operand("words", nargs="*")
    parser.option("--character", value="NAME")
    parser.option("--campaign", value="NAME", help="in-campaign")
    parser.option("--thread", value="ID", help="in-thread")
    parser.option("--limit", value="N", default="50")
    parser.add_store()
    parser.add_format()
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis.archiving.searching import Found, Wanted, search

    words = " ".join(arguments.words)
    if not words.strip() and not arguments.character:
        raise Refusal("nothing-to-search")
    if not re.fullmatch(r"[1-9][0-9]{0,8}", arguments.limit):
        raise Refusal("limit-invalid")
    wanted = Wanted(words, arguments.character or None, arguments.campaign, arguments.thread, int(arguments.limit))
    try:
        with archive_of(arguments) as archive:
            found, nothing = search(archive, wanted), say("search.none")
    except Refusal as refusal:
        if refusal.key != "store-missing":
            raise
        found, nothing = Found(total=0, hits=[]), say("threads.none", name=refusal.values["name"])
    show(Json(found) if arguments.format == "json" else _page(found, nothing, say), arguments.output)
    return 0


def _page(found: "Found", nothing: str, say: Catalogue) -> Page:
    page, thread = Page(), None
    page.write(say("search.count", count=found.total) if found.total else nothing, "bold")
    for hit in found.hits:
        if hit.thread != thread:
            page.heading(f"{hit.title} ({(thread := hit.thread)})")
        place, time = place_of(hit.post, hit.post_ids, say), minute(hit.time) if hit.time else ""
        state = "" if hit.state == "current" else say(f"search.{hit.state}")
        page.write(", ".join(filter(None, (place, hit.author, time, state))), "cyan")
        page.write(hit.excerpt, indent=2)
        if hit.link:
            page.write_unbroken(f"  {hit.link}")
    if more := found.total - len(found.hits):
        page.skip()
        page.write(say("search.more", count=more))
    return page
