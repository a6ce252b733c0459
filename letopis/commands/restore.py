"""`letopis restore`: fill an empty store from an export."""

from argparse import Namespace
from pathlib import Path

from letopis.commands.arguments import Parser, archive_of
from letopis.messages import Catalogue
from letopis.output import tell
from letopis.progress import progress_bar


def declare(parser: Parser) -> None:
    parser.operand("file", type=Path, help="export")
    parser.add_store()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis.archiving.keeping import rebuild
    from letopis.store import transfer

    transfer.check(arguments.file)  # before a store is made for it
    with archive_of(arguments, create=True) as archive, archive.transaction(write=True), progress_bar() as progress:
        transfer.restore(archive, arguments.file)
        count = rebuild(archive, progress)
    tell(say("store.restored", count=count, name=archive.address.name))
    return 0
