"""The `letopis` command. Exit status: 0 done, 1 a violation was found, 2 the job could not be done."""

import os
import sys
from collections.abc import Sequence

from letopis.commands import COMMANDS
from letopis.commands.arguments import Parser, requested_language
from letopis.errors import LetopisError, refusals_worded, worded
from letopis.messages import Catalogue, catalogue
from letopis.output import prepare

REFUSED = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    prepare(sys.stdout)
    prepare(sys.stderr)
    say = catalogue(requested_language(words))
    try:
        with refusals_worded(say):
            arguments = _parser(say).parse_args(words or ["--help"])
            return COMMANDS[arguments.command].run(arguments, say)
    except LetopisError as error:
        print(f"letopis: {error}", file=sys.stderr)
        return REFUSED
    except BrokenPipeError:
        # The reader left, as `head` does. Without this, Python would fail once more flushing on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as fault:
        # Python's own status for a crash is 1, which a script would take for a violation.
        print(f"letopis: {worded(fault, say)}", file=sys.stderr)
        return REFUSED


def _parser(say: Catalogue) -> Parser:
    parser = Parser(say, prog="letopis", description=say("help.letopis"), epilog=say("help.epilog"))
    parser.add_version()
    parser.add_store()
    parser.set_defaults(db=None)
    commands = parser.add_subparsers(
        dest="command", required=True, title=say("help.commands"), metavar=say("help.COMMAND"), prog="letopis"
    )
    for name, command in COMMANDS.items():
        summary = say(f"help.command.{name}")
        command.declare(commands.add_parser(name, say=say, help=summary, description=summary))
    return parser
