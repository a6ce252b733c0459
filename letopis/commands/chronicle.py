"""`letopis chronicle`: the store, or one campaign, as a static site."""

from argparse import Namespace
from pathlib import Path

from letopis.commands.arguments import Parser, archive_of
from letopis.messages import Catalogue
from letopis.output import tell


def declare(parser: Parser) -> None:
    parser.option("-o", "--output", value="FOLDER", help="site-folder", type=Path, required=True)
    parser.option("--campaign", value="NAME", help="site-campaign")
    parser.add_secrets()
    parser.add_store()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis.chronicle.folder import write_site
    from letopis.chronicle.names import INDEX
    from letopis.chronicle.site import pages

    with archive_of(arguments) as archive:
        site = pages(archive, say, campaign=arguments.campaign, with_secrets=arguments.with_secrets)
        count = write_site(arguments.output, site)
    tell(say("chronicle.written", count=count, name=arguments.output / INDEX))
    return 0
