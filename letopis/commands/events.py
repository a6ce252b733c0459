"""`letopis events`: what the parser made of each post."""

from argparse import Namespace
from collections.abc import Sequence
from itertools import groupby

import msgspec

from domain.events import AnyEvent, Event, RollMade
from letopis.commands.arguments import Parser, reading_of
from letopis.formats.phrases import roll_in_words
from letopis.messages import Catalogue
from letopis.output import Json, show
from letopis.page import Page

# Shown by the layout, and so left out of an event's details.
_LAID_OUT = {"event", "fight", "post", "quote", "actor", "roll"}


def declare(parser: Parser) -> None:
    parser.add_sources()
    parser.add_rulebook()
    parser.add_format()
    parser.add_output()


def run(arguments: Namespace, say: Catalogue) -> int:
    events = reading_of(arguments).events
    show(Json({"schema": 1, "events": events}) if arguments.format == "json" else _page(events, say), arguments.output)
    return 0


def _page(events: Sequence[AnyEvent], say: Catalogue) -> Page:
    page = Page()
    page.write(say("listing.events", count=len(events)), "bold")
    width = max((len(event.post) for event in events), default=0) + 2
    numbers: dict[int, int] = {}
    for fight, of_fight in groupby(events, lambda event: event.fight):
        if fight is None:
            page.heading(say("report.outside"))
        else:
            page.heading(say("listing.fight", number=numbers.setdefault(fight, len(numbers) + 1)))
        for (post, quote), of_quote in groupby(of_fight, lambda event: (event.post, event.quote)):
            page.write(quote, "dim", label=f"{post:{width}}")
            for event in of_quote:
                page.write(_described(event, say), indent=width, label="→ ")
    return page


def _described(event: Event, say: Catalogue) -> str:
    fields = msgspec.to_builtins(event)
    name = fields["event"].partition(".")[0]
    details = [f"{key}={_plain(value)}" for key, value in fields.items() if key not in _LAID_OUT]
    if isinstance(event, RollMade):
        details.insert(0, roll_in_words(event.roll, say))
    title = say.templates.get(f"events.{name}", name)
    return (f"{event.actor}: " if event.actor else "") + title + (f" ({'; '.join(details)})" if details else "")


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}={_plain(item)}" for key, item in value.items()) + "}"
    return ", ".join(map(_plain, value)) if isinstance(value, list | tuple) else str(value)
