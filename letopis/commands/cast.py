"""`letopis cast`: a draft cast file, to correct and pass back with `--cast`."""

from argparse import Namespace

import msgspec

from domain.cast import Cast
from domain.errors import Refusal
from letopis.commands.arguments import Parser, reading_of
from letopis.messages import Catalogue
from letopis.output import show
from letopis.printable import escaped


def declare(parser: Parser) -> None:
    parser.add_sources()
    parser.add_rulebook()
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    from projections.cast import draft

    if arguments.output and arguments.output.is_file():  # it may hold a GM's corrections
        raise Refusal("cast-exists", name=str(arguments.output))
    reading = reading_of(arguments)
    show(say("cast.preface") + "\n" + _toml(draft(reading.events, reading.cast)), arguments.output)
    return 0


def _toml(cast: Cast) -> str:
    """Characters as `[[character]]` blocks, which are easier to edit than the inline tables that tomli-w prefers."""
    import tomli_w

    table = msgspec.to_builtins(cast)
    characters = table.pop("character", ())
    blocks = [tomli_w.dumps(table)]
    for character in characters:
        abilities = character.pop("ability", ())
        blocks.append("[[character]]\n" + tomli_w.dumps(character))
        blocks += ["[[character.ability]]\n" + tomli_w.dumps(ability) for ability in abilities]
    return escaped("\n".join(filter(None, blocks)))
