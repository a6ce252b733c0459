"""`letopis rebuild`: drop the views and replay them from the events."""

from argparse import Namespace

from letopis.commands.arguments import Parser, archive_of
from letopis.messages import Catalogue
from letopis.output import tell
from letopis.progress import progress_bar


def declare(parser: Parser) -> None:
    parser.add_store()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis.archiving.keeping import rebuild

    with archive_of(arguments) as archive, progress_bar() as progress:
        count = rebuild(archive, progress)
    tell(say("store.rebuilt", count=count))
    return 0
