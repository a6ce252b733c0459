"""`letopis reread`: run today's readers and parser on what is stored."""

from argparse import Namespace

from letopis.commands.arguments import Parser, archive_of
from letopis.errors import worded
from letopis.messages import Catalogue
from letopis.output import tally
from letopis.printable import printable
from letopis.progress import progress_bar


def declare(parser: Parser) -> None:
    parser.operand("thread", nargs="*", help="threads")
    parser.add_store()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis.archiving.keeping import reread
    from letopis.store.failures import StoreFailure

    with tally() as (page, failures), archive_of(arguments) as archive, progress_bar() as progress:
        thread_ids = arguments.thread or archive.thread_ids()
        for done, thread_id in enumerate(thread_ids, 1):
            try:
                differs = reread(archive, thread_id)
            except StoreFailure:
                raise
            except Exception as error:  # one thread does not stop the rest
                failures.append(f"{printable(thread_id)}: {worded(error, say)}")
            else:
                page.write(say("store.reread" if differs else "store.reread-same"), label=f"{thread_id}  ")
            progress(done, len(thread_ids))
    return 2 if failures else 0
