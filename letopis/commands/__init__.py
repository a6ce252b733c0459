"""The commands, a module each. A module imports the heavy parts inside `run`, so that `--help` stays quick."""

from argparse import Namespace
from typing import Protocol

from letopis.commands import (
    audit,
    campaign,
    cast,
    chronicle,
    events,
    explain,
    export,
    import_,
    posts,
    rebuild,
    reread,
    restore,
    rolls,
    rules,
    ruling,
    search,
    serve,
    threads,
    verify,
)
from letopis.commands.arguments import Parser
from letopis.messages import Catalogue


class Command(Protocol):
    def declare(self, parser: Parser) -> None:
        """Add the command's arguments."""

    def run(self, arguments: Namespace, say: Catalogue) -> int:
        """Do the job, and return the exit status."""


COMMANDS: dict[str, Command] = {
    "serve": serve,
    "audit": audit,
    "explain": explain,
    "rolls": rolls,
    "posts": posts,
    "events": events,
    "cast": cast,
    "rules": rules,
    "import": import_,
    "threads": threads,
    "campaign": campaign,
    "search": search,
    "chronicle": chronicle,
    "ruling": ruling,
    "reread": reread,
    "verify": verify,
    "rebuild": rebuild,
    "export": export,
    "restore": restore,
}
