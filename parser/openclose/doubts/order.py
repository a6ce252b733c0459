"""Hindsight on the order of a fight: rounds that may have been miscounted."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from domain.events import Doubt, Event, RoundAction, TurnTaken
from parser.openclose.bout import Bout


def doubt_rounds(bout: Bout) -> None:
    agreed = sorted(place for place, agrees in bout.numbered if agrees)
    starts = {_last_agreed(agreed, place - 1) + 1: place for place, agrees in bout.numbered if not agrees}
    # Each stretch runs to where the table next numbers a round as the count does.
    stretches: dict[int, int] = {}
    for start, place in (*starts.items(), *((place, place) for place in _after_lost_turns(bout, set(agreed)))):
        later = bisect_right(agreed, place)
        end = agreed[later] if later < len(agreed) else bout.last_place + 1
        stretches[end] = min(start, stretches.get(end, start))
    miscounted = [turn for end, start in stretches.items() for turn in turns_between(bout, start, end)]
    bout.doubt(Doubt.TURN, [*miscounted, *_across_lost_turns(bout, agreed)])


def turns_between(bout: Bout, start: int, end: int) -> Iterator[Event]:
    return (event for _, event in bout.between(start, end) if isinstance(event, TurnTaken | RoundAction))


def _after_lost_turns(bout: Bout, agreed: set[int]) -> Iterator[int]:
    """A turn that was missed or imagined shows as a wrong opening soon after, and leaves the rounds miscounted."""
    wrong = {id(opening) for opening in bout.fold.order.wrong_openings}
    turns = [(place, event) for place, event in bout.events if isinstance(event, TurnTaken)]
    places, rounds = [place for place, _ in turns], [turn.round for _, turn in turns]
    falls = {one.subject: one.entry.place for one in reversed(bout.figures) if one.hp == one.off == 0}
    missed, missed_or_imagined = sorted(bout.passed_over), sorted(bout.passed_over | bout.maybe_talk)
    for place, turn in turns:
        if id(turn) in wrong and falls.get(turn.actor, place) >= place:  # the fallen have no turn that could be wrong
            earlier = bisect_left(places, places[bisect_left(rounds, turn.round - 1)])
            start = places[earlier - 1] if earlier else 0
            if _any_within(missed if place in agreed else missed_or_imagined, start, place):
                yield place


def _across_lost_turns(bout: Bout, agreed: list[int]) -> Iterator[Event]:
    """An ability used again, where more rounds may have gone by than were counted."""
    last_used: dict[tuple[str, str], int] = {}
    missed = sorted(bout.passed_over)
    for place, event in bout.events:
        if isinstance(event, RoundAction) and event.ability:
            start = max(last_used.get((event.actor, event.ability), place), _last_agreed(agreed, place))
            if _any_within(missed, start + 1, place):
                yield event
            last_used[event.actor, event.ability] = place


def _last_agreed(agreed: list[int], place: int) -> int:
    """Where the table, at this place or before it, last numbered a round as the count does."""
    count = bisect_right(agreed, place)
    return agreed[count - 1] if count else -1


def _any_within(places: list[int], first: int, last: int) -> bool:
    return bisect_left(places, first) < bisect_right(places, last)
