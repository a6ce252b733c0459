"""A draft cast file: who fought, and what the log said of them."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.cast import Cast
from domain.events import CombatantJoined, Event, FightBegan, SheetPosted


def draft(events: Iterable[Event], cast: Cast) -> Cast:
    characters = {character.name: character for character in cast.character}
    gms = dict.fromkeys(cast.gm)
    rulebooks = set()
    for event in events:
        if isinstance(event, CombatantJoined | SheetPosted):
            characters[event.actor] = event.sheet
        elif isinstance(event, FightBegan):
            rulebooks.add(event.rules)
        elif event.by_gm and event.actor and event.actor not in characters:
            gms[event.actor] = None
    rules = cast.rules or (rulebooks.pop() if len(rulebooks) == 1 else None)
    return replace(cast, rules=rules, gm=tuple(gms), character=tuple(characters.values()))
