"""A Roll20 or Foundry chat to its events."""

from domain.cast import Cast
from domain.events import AnyEvent, FightBegan, FightEnded, SourceLacks
from domain.posts import Thread
from parser.tabletop.bounds import fights_in
from parser.tabletop.deeds import deeds_of
from parser.tabletop.limits import unchecked
from parser.tabletop.scribe import Scribe
from parser.tabletop.system import rulebook_of


def is_played_from_sheets(thread: Thread) -> bool:
    """Then the rolls show every fight, and the figures in the rest are rule text and hit dice."""
    return bool(thread.system) or any(deed.is_combat and not deed.inferred for deed in deeds_of(thread.posts, Cast()))


def read_tabletop(thread: Thread, cast: Cast) -> list[AnyEvent]:
    deeds, rules = deeds_of(thread.posts, cast), rulebook_of(thread, cast)
    events: list[AnyEvent] = []
    outside, done = Scribe(events, None), 0
    for number, places in enumerate(fights_in(deeds), 1):
        for deed in deeds[done : places.start]:
            outside.read(deed)
        scribe, first, done = Scribe(events, number), deeds[places.start], places.stop
        scribe.write(FightBegan, first, rules=rules)
        for reason, lacking in unchecked(thread, rules):
            scribe.write(SourceLacks, first, rules=lacking, reason=reason, quote="", actor="")
        for place in places:
            scribe.read(deeds[place])
        scribe.write(FightEnded, deeds[places[-1]], inferred=True)
    for deed in deeds[done:]:
        outside.read(deed)
    return events
