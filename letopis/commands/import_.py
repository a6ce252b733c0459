"""`letopis import`: keep threads in the store, adding only what is new."""

from argparse import Namespace
from typing import TYPE_CHECKING

from domain.errors import Refusal
from letopis.commands.arguments import EXAMPLE, Parser, archive_of
from letopis.errors import worded
from letopis.messages import Catalogue
from letopis.output import tally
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
    from letopis.sources import without_credentials

    sources, wishes = [*arguments.source, *arguments.example], _wishes(arguments)
    if not sources:
        raise Refusal("no-source")
    if arguments.jobs not in map(str, range(1, MOST_JOBS + 1)):
        raise Refusal("jobs-invalid", most=MOST_JOBS)
    with tally() as (page, failures), archive_of(arguments, create=True) as archive, progress_bar() as progress:
        queue = ImportQueue(archive, wishes, arguments.encoding, arguments.cookies, int(arguments.jobs))
        progress(0, len(sources))
        for done, (source, outcome) in enumerate(queue.run(sources), 1):
            if isinstance(outcome, Exception):
                message, name = worded(outcome, say), printable(without_credentials(str(source)))
                failures.append(message if name in message else f"{name}: {message}")
            else:
                page.write(f"{outcome.title}: {_news(outcome, say)}", label=f"{outcome.thread}  ")
            progress(done, max(done, len(sources)))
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
