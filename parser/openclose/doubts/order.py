"""Hindsight on the order of a fight: rounds that may have been miscounted."""

from collections.abc import Iterator

from domain.events import Doubt, Event, RoundAction, TurnTaken
from parser.openclose.bout import Bout


def doubt_rounds(bout: Bout) -> None:
    bout.doubt(Doubt.TURN, [*_misnumbered(bout), *_after_lost_turns(bout), *_across_lost_turns(bout)])


def turns_between(bout: Bout, start: int, end: int) -> list[Event]:
    return [event for at, event in bout.events if start <= at < end and isinstance(event, TurnTaken | RoundAction)]


def _misnumbered(bout: Bout) -> Iterator[Event]:
    """The turns between two agreed round numbers, where a number between them differs from the count."""
    for place in (place for place, agrees in bout.numbered if not agrees):
        start = max((at for at, agrees in bout.numbered if agrees and at < place), default=-1)
        end = _next_agreed(bout, place)
        yield from turns_between(bout, start + 1, end)


def _after_lost_turns(bout: Bout) -> Iterator[Event]:
    """A turn that was missed or imagined shows as a wrong opening soon after, and leaves the rounds miscounted."""
    for opening in bout.fold.order.wrong_openings:
        place = next(at for at, event in bout.events if event is opening)
        if any(
            one.subject == opening.actor and one.hp == one.off == 0 and one.entry.place < place for one in bout.figures
        ):
            continue  # the fallen have no turn that could be wrong
        turns = [(at, e) for at, e in bout.events if isinstance(e, TurnTaken) and e.round >= opening.round - 1]
        start = max((at for at, event in bout.events if at < turns[0][0] and isinstance(event, TurnTaken)), default=0)
        unsure = bout.passed_over if (place, True) in bout.numbered else bout.passed_over | bout.maybe_talk
        if any(start <= at <= place for at in unsure):
            end = _next_agreed(bout, place)
            yield from turns_between(bout, place, end)


def _across_lost_turns(bout: Bout) -> Iterator[Event]:
    """An ability used again, where more rounds may have gone by than were counted."""
    last_used: dict[tuple[str, str], int] = {}
    for place, event in bout.events:
        if isinstance(event, RoundAction) and event.ability:
            start = last_used.get((event.actor, event.ability), place)
            start = max([start, *(at for at, agrees in bout.numbered if agrees and at <= place)])
            if any(start < at <= place for at in bout.passed_over):
                yield event
            last_used[event.actor, event.ability] = place


def _next_agreed(bout: Bout, place: int) -> int:
    """Where the table next numbers a round as the count does."""
    return min((at for at, agrees in bout.numbered if agrees and at > place), default=bout.last_place + 1)
