"""`letopis threads`: what the store holds."""

from argparse import Namespace

from domain.errors import Refusal
from letopis.commands.arguments import Parser, archive_of
from letopis.messages import Catalogue
from letopis.output import Json, show
from letopis.page import Page


def declare(parser: Parser) -> None:
    parser.add_store()
    parser.add_format()
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    try:
        with archive_of(arguments) as archive:
            threads, store = archive.threads(), archive.address.name
    except Refusal as refusal:
        if refusal.key != "store-missing":
            raise
        threads, store = [], str(refusal.values["name"])
    page = Page()
    page.write(say("threads.count" if threads else "threads.none", count=len(threads), name=store), "bold")
    for campaign in dict.fromkeys(thread.campaign for thread in threads):
        page.skip()
        if any(thread.campaign for thread in threads):
            page.heading(campaign or say("threads.no-campaign"))
        own = [thread for thread in threads if thread.campaign == campaign]
        sizes = [say("threads.size", posts=thread.posts, fights=thread.fights) for thread in own]
        page.table([(thread.id, size, thread.title) for thread, size in zip(own, sizes, strict=True)])
    show(Json({"schema": 1, "threads": threads}) if arguments.format == "json" else page, arguments.output)
    return 0
