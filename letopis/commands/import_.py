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
    from letopis.archiving.importing import Wishes

MOST_JOBS = 32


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
    from letopis.archiving.import_queue import ImportQueue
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
                page.write(f"{outcome.title}: {outcome.news(say)}", label=f"{outcome.thread}  ")
            progress(done, max(done, len(sources)))
    return 2 if failures else 0


def _wishes(arguments: Namespace) -> "Wishes":
    from letopis.archiving.importing import Wishes
    from letopis.cast_file import load_cast

    return Wishes.checked(load_cast(arguments.cast) if arguments.cast else None, arguments.campaign, arguments.thread)
