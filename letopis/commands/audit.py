"""`letopis audit`: was the fight played by the rules, and who had how much HP?"""

from argparse import Namespace

from letopis.api import audit
from letopis.commands.arguments import Parser, sources
from letopis.formats import FORMATS
from letopis.messages import Catalogue
from letopis.output import show


def declare(parser: Parser) -> None:
    parser.add_sources()
    parser.add_rulebook()
    parser.option("--at", value="POST")
    parser.add_format(FORMATS)
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    report = audit(
        sources(arguments),
        rules=arguments.rules,
        cast=arguments.cast,
        at=arguments.at,
        lang=say.language,
        encoding=arguments.encoding,
        cookies=arguments.cookies,
        db=arguments.db,
    )
    show(FORMATS[arguments.format](report, say), arguments.output)
    return 1 if report.violations else 0
