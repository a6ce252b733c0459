"""`letopis cast`: a draft cast file, to correct and pass back with `--cast`."""

from argparse import Namespace

from domain.errors import Refusal
from letopis.commands.arguments import Parser, reading_of
from letopis.messages import Catalogue
from letopis.output import show


def declare(parser: Parser) -> None:
    parser.add_sources()
    parser.add_rulebook()
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis.cast_file import cast_text
    from projections.cast import draft

    if arguments.output and arguments.output.is_file():  # it may hold a GM's corrections
        raise Refusal("cast-exists", name=str(arguments.output))
    reading = reading_of(arguments)
    show(say("cast.preface") + "\n" + cast_text(draft(reading.events, reading.cast)), arguments.output)
    return 0
