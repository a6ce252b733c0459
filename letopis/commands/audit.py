"""`letopis audit`: was the fight played by the rules, and who had how much HP?"""

from argparse import Namespace

from letopis.commands.arguments import Parser, audit_of
from letopis.formats import FORMATS
from letopis.messages import Catalogue
from letopis.output import show


def declare(parser: Parser) -> None:
    parser.add_sources()
    parser.add_rulebook()
    parser.option("--at", value="POST")
    parser.add_format(FORMATS)
    parser.add_secrets()
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    audit = audit_of(arguments, say)
    show(FORMATS[arguments.format](audit, say), arguments.output)
    return 1 if audit.report.violations else 0
