"""`letopis rolls`: every roll and /try result, and whether anybody's look unlikely."""

from argparse import Namespace

from letopis.commands.arguments import Parser, sources
from letopis.messages import Catalogue
from letopis.output import Json, show


def declare(parser: Parser) -> None:
    parser.add_sources()
    parser.add_rulebook()
    parser.option("--author", value="NAME", help="rolls-author")
    parser.option("--fight", value="N", help="rolls-fight")
    parser.add_format(("text", "json", "csv"))
    parser.add_secrets()
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    from letopis.pipeline import collector_paused
    from letopis.rolls.formats import as_csv, as_text
    from letopis.rolls.joining import logs_of
    from letopis.rolls.listing import rolls_report

    with collector_paused():
        logs = logs_of(
            sources(arguments),
            rules=arguments.rules,
            cast_file=arguments.cast,
            encoding=arguments.encoding,
            cookies=arguments.cookies,
            db=arguments.db,
        )
        report = rolls_report(logs, say, author=arguments.author, fight=arguments.fight)
    if arguments.format == "csv":
        show(as_csv(report, say, with_secrets=arguments.with_secrets), arguments.output)
    else:
        show(Json(report) if arguments.format == "json" else as_text(report, say), arguments.output)
    return 0
