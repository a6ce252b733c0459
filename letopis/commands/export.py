"""`letopis export`: the whole store in one file."""

from argparse import Namespace

from letopis.commands.arguments import Parser, archive_of
from letopis.messages import Catalogue
from letopis.output import replaced_whole, tell


def declare(parser: Parser) -> None:
    parser.add_output(required=True)
    parser.add_store()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis.store.transfer import export

    with archive_of(arguments) as archive, replaced_whole(arguments.output) as file:
        count = export(archive, file)
    tell(say("store.exported", count=count, name=arguments.output))
    return 0
