"""The arguments that commands share, on an argparse that speaks the user's language."""

import re
from argparse import SUPPRESS, Action, ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from domain.errors import Refusal
from letopis.examples import example
from letopis.formats import SHARED_FORMATS
from letopis.messages import LANGUAGES, Catalogue, Language

if TYPE_CHECKING:
    from letopis.audited import Audit
    from letopis.pipeline import Reading
    from letopis.store.archive import Archive

EXAMPLE = example("try", "ru")

# argparse has no Russian, and gives its complaints only as English text.
_COMPLAINTS = {
    "usage-missing": r"the following arguments are required: (?P<argument>.*)",
    "usage-unknown": r"unrecognized arguments: (?P<argument>.*)",
    "usage-no-value": r"argument (?P<argument>\S+): expected one argument",
    "usage-choice": r"argument (?P<argument>\S+): invalid choice: (?P<value>'.*?').*choose from (?P<known>.*)\)",
    "usage": r"(?P<complaint>.*)",
}


class Parser(ArgumentParser):
    def __init__(self, say: Catalogue, **settings: Any) -> None:
        super().__init__(add_help=False, allow_abbrev=False, **settings)
        self.say = say
        self._operands = self.add_argument_group(say("help.arguments"))
        self._options = self.add_argument_group(say("help.options"))
        self.option("-h", "--help", action="help")
        self.option("--lang", choices=LANGUAGES, default=SUPPRESS)

    def operand(self, name: str, *, help: str = "", **settings: Any) -> None:
        """`help` is a key of the catalogue, where the name itself will not do."""
        metavar = self.say(f"help.{name.upper()}")
        self._operands.add_argument(name, metavar=metavar, help=self.say(f"help.operand.{help or name}"), **settings)

    def option(self, *flags: str, value: str | None = None, help: str = "", **settings: Any) -> None:
        if value:
            settings["metavar"] = self.say(f"help.{value}")
        self._options.add_argument(*flags, help=self.say(f"help.option.{help or flags[-1].lstrip('-')}"), **settings)

    def add_version(self) -> None:
        self.option("--version", action=_Version, nargs=0)

    def add_sources(self) -> None:
        self.operand("source", nargs="*")
        self.option("--example", action="append_const", const=EXAMPLE, default=[])
        self.option("--cast", value="FILE")
        self.option("--encoding", value="NAME")
        self.option("--cookies", value="FILE")
        self.add_store()

    def add_store(self) -> None:
        # With a default, a command would forget a --db that stands before its name.
        self.option("--db", value="STORE", default=SUPPRESS)

    def add_secrets(self) -> None:
        self.option("--with-secrets", action="store_true")

    def add_rulebook(self) -> None:
        self.option("--rules", value="RULEBOOK", default="auto")

    def add_format(self, formats: Iterable[str] = ("text", "json")) -> None:
        self.option("--format", choices=list(formats), default="text")

    def add_output(self, *, required: bool = False) -> None:
        self.option("-o", "--output", value="FILE", type=Path, required=required)

    def format_help(self) -> str:
        return f"{self.say('help.usage')}\n       {super().format_help().removeprefix('usage: ')}"

    def error(self, message: str) -> NoReturn:
        for key, pattern in _COMPLAINTS.items():
            if found := re.fullmatch(pattern, message, re.DOTALL):
                raise Refusal(key, command=self.prog, **found.groupdict())
        raise AssertionError("the last pattern fits anything")


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("letopis", version("letopis"))
        parser.exit()


def requested_language(words: Sequence[str]) -> Language | None:
    """`--lang` is needed before parsing, because help and usage errors are in that language too."""
    line = " ".join(words).replace("--lang=", "--lang ") + " "
    return next((language for language in LANGUAGES if f"--lang {language} " in line), None)


def sources(arguments: Namespace) -> list[str | Path]:
    """The sources named on the command line, none of which the output may overwrite."""
    named: list[str | Path] = [*arguments.source, *arguments.example]
    output: Path | None = arguments.output
    if output and output.resolve() in {
        Path(file).resolve() for file in (*named, arguments.cast, arguments.cookies) if file
    }:
        raise Refusal("output-is-input", name=str(output))
    return named


def reading_of(arguments: Namespace, *, parse: bool = True) -> "Reading":
    from letopis import pipeline

    with pipeline.collector_paused():
        reading = pipeline.read(
            sources(arguments),
            rules=getattr(arguments, "rules", "auto"),
            cast_file=arguments.cast,
            encoding=arguments.encoding,
            cookies=arguments.cookies,
            db=arguments.db,
            parse=parse,
        )
    if getattr(arguments, "format", "") not in SHARED_FORMATS:
        return reading
    from letopis.traces import without_traces

    return without_traces(reading)


def audit_of(arguments: Namespace, say: Catalogue) -> "Audit":
    from letopis.audited import audited

    audit = audited(reading_of(arguments), say, arguments.at)
    if arguments.format not in SHARED_FORMATS or arguments.with_secrets:
        return audit
    from letopis.sharing import for_sharing

    return for_sharing(audit, say)


def archive_of(arguments: Namespace, *, create: bool = False) -> "Archive":
    from letopis.store.address import address_of
    from letopis.store.archive import Archive

    return Archive(address_of(arguments.db), create=create)
