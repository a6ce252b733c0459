"""`letopis ruling`: a GM's word on a stored thread."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from domain.errors import Refusal
from letopis.commands.arguments import Parser, archive_of
from letopis.formats.rulings import write_rulings
from letopis.messages import Catalogue
from letopis.output import Json, show
from letopis.page import Page

if TYPE_CHECKING:
    from domain.rulings import AnyRuling
    from letopis.pipeline import Reading

SUBJECTS = {"confirm": "FINDING", "dismiss": "FINDING", "correct": "POST", "withdraw": "NUMBER", "list": ""}
OF_A_CORRECTION = ("actor", "nth", "action", "target", "amount", "hp")


class _MayBeLeftOut(Action):
    """An operand that may follow an option. With `nargs="?"` argparse would take it for absent."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.required = False

    def __call__(self, parser: ArgumentParser, arguments: Namespace, value: object, *_: object) -> None:
        setattr(arguments, self.dest, value)


def declare(parser: Parser) -> None:
    parser.operand("thread", help="ruled-thread")
    parser.operand("verb", choices=list(SUBJECTS))
    parser.operand("subject", action=_MayBeLeftOut)
    parser.option("--by", value="NAME")
    parser.option("--reason", value="TEXT")
    parser.option("--actor", value="NAME")
    parser.option("--nth", value="N")
    parser.option("--action", value="KIND", type=str.lower)
    parser.option("--target", value="NAME")
    parser.option("--amount", value="N")
    parser.option("--hp", value="FIGURE", action="append")
    parser.add_store()
    parser.add_format()
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    from domain.record import numbered_by_line
    from letopis.pipeline import Reading
    from letopis.rulings.listing import listed
    from letopis.rulings.making import rule

    _refuse_what_does_not_fit(arguments, say)
    with archive_of(arguments) as archive:
        if arguments.verb == "list":
            reading = Reading.of(archive.load(arguments.thread), archive)
            numbers = range(1, len(reading.stored.rulings) + 1)
        else:
            reading, numbers = rule(archive, arguments.thread, lambda reading: _made(reading, arguments))
    rulings = [ruling for ruling in listed(reading, say) if ruling.number in numbers]
    page = Page()
    page.write(say("rulings.count" if arguments.verb == "list" else "rulings.stored", count=len(rulings)), "bold")
    write_rulings(page, rulings, "lines" if numbered_by_line(reading.thread) else "source", say)
    show(Json({"schema": 1, "rulings": rulings}) if arguments.format == "json" else page, arguments.output)
    return 0


def _refuse_what_does_not_fit(arguments: Namespace, say: Catalogue) -> None:
    verb, subject = arguments.verb, arguments.subject
    if SUBJECTS[verb] and subject is None:
        raise Refusal("usage-missing", command="letopis ruling", argument=say(f"help.{SUBJECTS[verb]}"))
    if verb == "list" and subject is not None:
        raise Refusal("usage-unknown", command="letopis ruling", argument=subject)
    for option in () if verb == "correct" else OF_A_CORRECTION:
        if getattr(arguments, option) is not None:
            raise Refusal("ruling-option-misplaced", option=option)
    # The ruling would be stored before a file that cannot be written was noticed.
    if verb != "list" and arguments.output:
        raise Refusal("usage-unknown", command="letopis ruling", argument="--output")


def _made(reading: "Reading", arguments: Namespace) -> Sequence["AnyRuling"]:
    from letopis.rulings import making

    signature = making.signed(arguments.by or "", arguments.reason or "")
    if arguments.verb == "withdraw":
        return [making.withdrawal(reading, arguments.subject, signature)]
    if arguments.verb != "correct":
        confirms = arguments.verb == "confirm"
        return [making.verdict_on(reading, arguments.subject, "confirmed" if confirms else "dismissed", signature)]
    from letopis.rulings.correcting import Wish, corrections

    wish = Wish(
        post=arguments.subject,
        actor=arguments.actor,
        nth=None if arguments.nth is None else making.whole_number("nth", arguments.nth),
        action=arguments.action,
        target=arguments.target,
        amount=None if arguments.amount is None else making.whole_number("amount", arguments.amount),
        hp=[_figure(typed) for typed in arguments.hp or ()],
    )
    return corrections(reading, wish, signature)


def _figure(typed: str) -> tuple[str, int]:
    from letopis.rulings import making

    name, _, hp = typed.rpartition("=")
    if not name.strip():
        raise Refusal("ruling-hp-form", value=typed)
    return name.strip(), making.whole_number("hp", hp)
