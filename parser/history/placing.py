"""What the copies show, put among the events of the thread as it stands."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate

from msgspec.structs import replace

from domain.events import AnyEvent, FightBegan, FightEnded, SourceLacks
from domain.events.history import PostDeleted, PostRewritten

Found = PostRewritten | PostDeleted
_RULES = {PostRewritten: "edited-after-roll", PostDeleted: "deleted-roll"}


def with_found(events: Sequence[AnyEvent], found: Sequence[Found], places: Mapping[str, int]) -> list[AnyEvent]:
    """Each goes inside its fight, after all that was read from the posts up to its own. The rest go last."""
    of_fight: defaultdict[int | None, list[int]] = defaultdict(list)
    for at, event in enumerate(events):
        if event.fight is not None and not isinstance(event, FightEnded):
            of_fight[event.fight].append(at)
    earliest = {fight: _earliest_from([events[at] for at in own], places) for fight, own in of_fight.items()}
    after: defaultdict[int, list[Found]] = defaultdict(list)
    for one in sorted((one for one in found if one.fight in of_fight), key=lambda one: places[one.post]):
        after[of_fight[one.fight][bisect_right(earliest[one.fight], places[one.post]) - 1]].append(one)
    checked = {(one.fight, _RULES[type(one)]) for one in found if one.fight is not None}
    placed: list[AnyEvent] = []
    for at, event in enumerate(events):
        if isinstance(event, SourceLacks):  # copies are the means that one file lacks
            event = replace(event, rules=tuple(rule for rule in event.rules if (event.fight, rule) not in checked))
        placed += (event, *after.get(at, ()))
    return [*placed, *(one for one in found if one.fight not in of_fight)]


def _earliest_from(events: Sequence[AnyEvent], places: Mapping[str, int]) -> list[int]:
    """For each event, the earliest post that it or a later one comes from. A reading may go back in the thread."""
    own = (-1 if isinstance(event, FightBegan) else places[event.post] for event in reversed(events))
    return list(accumulate(own, min))[::-1]
