"""`letopis import`: keep threads in the store, adding only what is new."""

import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from domain.errors import Refusal
from letopis.commands.arguments import EXAMPLE, Parser, archive_of
from letopis.errors import worded
from letopis.messages import Catalogue
from letopis.output import show
from letopis.page import Page
from letopis.printable import printable
from letopis.progress import progress_bar

if TYPE_CHECKING:
    from letopis.importing import Imported, Wishes

MOST_JOBS = 32
LONGEST_CAMPAIGN = 200


def declare(parser: Parser) -> None:
    parser.operand("source", nargs="*", help="sources")
    parser.option("--example", action="append_const", const=EXAMPLE, default=[])
    parser.option("--cast", value="FILE")
    parser.option("--campaign", value="NAME", help="join-campaign")
    parser.option("--thread", value="ID")
    parser.option("--jobs", value="N", default="1")
    parser.option("--encoding", value="NAME")
    parser.option("--cookies", value="FILE")
    parser.add_store()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis.import_queue import ImportQueue

    sources, wishes = [*arguments.source, *arguments.example], _wishes(arguments)
    if not sources:
        raise Refusal("no-source")
    if arguments.jobs not in map(str, range(1, MOST_JOBS + 1)):
        raise Refusal("jobs-invalid", most=MOST_JOBS)
    page, failures = Page(), []
    try:
        with archive_of(arguments, create=True) as archive, progress_bar() as progress:
            queue = ImportQueue(archive, wishes, arguments.encoding, arguments.cookies, int(arguments.jobs))
            progress(0, len(sources))
            for done, (source, outcome) in enumerate(queue.run(sources), 1):
                if isinstance(outcome, Exception):
                    message = worded(outcome, say)
                    failures.append(message if str(source) in message else f"{printable(str(source))}: {message}")
                else:
                    page.write(f"{outcome.title}: {_news(outcome, say)}", label=f"{outcome.thread}  ")
                progress(done, max(done, len(sources)))
    finally:  # what was stored before a failure or Ctrl+C stays stored
        show(page)
        for failure in failures:
            print(f"letopis: {failure}", file=sys.stderr)
    return 2 if failures else 0


def _wishes(arguments: Namespace) -> "Wishes":
    from ingest.decode import storable
    from letopis.cast_file import load_cast
    from letopis.importing import Wishes
    from letopis.store.thread import THREAD_ID

    if arguments.thread is not None and not THREAD_ID.fullmatch(arguments.thread):
        raise Refusal("thread-id-invalid", thread=arguments.thread)
    campaign = arguments.campaign and " ".join(storable(arguments.campaign).split())
    if campaign and len(campaign) > LONGEST_CAMPAIGN:
        raise Refusal("campaign-too-long", most=LONGEST_CAMPAIGN)
    return Wishes(load_cast(arguments.cast) if arguments.cast else None, campaign, arguments.thread)


def _news(imported: "Imported", say: Catalogue) -> str:
    if imported.is_new:
        return say("imported.new", count=imported.counts["added"])
    counts = [say(f"imported.{kind}", count=count) for kind, count in imported.counts.items() if count]
    return ", ".join(counts) or say("imported.updated" if imported.is_changed else "imported.same")
