"""Which actions, rolls and results belong together, starting from any post that holds one of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from domain.events import (
    ActionDeclared,
    DamageRolled,
    Event,
    Mark,
    ResultNarrated,
    RollMade,
    RoundAction,
    RoundClosed,
    TurnAction,
)


@dataclass(frozen=True, slots=True)
class Attempts:
    actions: list[ActionDeclared]
    rolls: list[RollMade]
    results: list[Event]  # what was later said to come of the actions
    span: range  # the places of the events, from the first of these to the last effect
    closing: RoundClosed | None  # where the actions waited for a round to close


def attempts_at(posts: Collection[str], events: Sequence[Event]) -> Attempts:
    """`events` are one fight's. A post's own actions come first; one with none leads to those that it answers."""
    declared = {event.id: event for event in events if isinstance(event, ActionDeclared)}
    serves = _served(events)
    asking = {one.asked_in for one in events if isinstance(one, RollMade) and one.post in posts and one.asked_in}
    here = [place for place, event in enumerate(events) if _is_in(event, {*posts, *asking})]
    own = {number for number, action in declared.items() if action.post in posts}
    answered = {serves[place] for place in here if place in serves and _is_in(events[place], posts)}
    numbers = own or answered or {number for number, action in declared.items() if action.post in asking}
    numbers = _with_repeats(numbers, list(declared.values()))
    linked = [place for place, number in serves.items() if number in numbers]
    # One answer of a bot may serve several players, and only this one's rolls are wanted.
    loose = [place for place in here if place not in serves or _is_in(events[place], posts)]
    places = sorted({*loose, *linked})
    closing = _closing(events, linked)
    return Attempts(
        actions=[action for number, action in declared.items() if number in numbers],
        rolls=[event for place in places if isinstance(event := events[place], RollMade)],
        results=[events[place] for place in linked if not isinstance(events[place], ActionDeclared | RollMade)],
        span=range(places[0], max(places[-1], closing or 0) + 1) if places else range(0),
        closing=event if closing and isinstance(event := events[closing], RoundClosed) else None,
    )


def _is_in(event: Event, posts: Collection[str]) -> bool:
    return event.post in posts or (isinstance(event, RollMade) and event.asked_in in posts)


def _served(events: Sequence[Event]) -> dict[int, int]:
    """For the place of each event that is part of an attempt, the number of its action."""
    serves: dict[int, int] = {}
    latest: dict[str, TurnAction] = {}
    declaring = {one.post for one in events if isinstance(one, ActionDeclared)}
    damage = {(one.post, one.amount): one.action for one in events if isinstance(one, DamageRolled)}
    for place, event in enumerate(events):
        number = event.id if isinstance(event, ActionDeclared) else getattr(event, "action", None)
        if isinstance(event, TurnAction):
            latest[event.actor] = event
        elif isinstance(event, RollMade) and number is None:
            # In forum D&D a roll names no action, and is known by its total.
            action, total = latest.get(event.actor), event.roll.total or 0
            is_its_d20 = action and total in action.totals and event.roll.expression.count("d20")
            number = damage.get((event.asked_in or event.post, total), action.id if action and is_its_d20 else None)
        elif isinstance(event, ResultNarrated) and event.post in declaring:
            continue  # a guess, and the post is about its own action
        if number is not None:
            serves[place] = number
    return serves


def _with_repeats(numbers: set[int], actions: list[ActionDeclared]) -> set[int]:
    """An attempt that is declared again is still one attempt."""
    first_try: dict[int, int] = {}
    latest: dict[str, int] = {}
    for action in actions:
        repeats = Mark.REPEATS in action.marks and action.actor in latest
        first_try[action.id] = latest[action.actor] = latest[action.actor] if repeats else action.id
    wanted = {first_try[number] for number in numbers if number in first_try}
    return {number for number, first in first_try.items() if first in wanted}


def _closing(events: Sequence[Event], linked: list[int]) -> int | None:
    """The end of the round of the last action, which may be after a post that both closes and opens."""
    waiting = [place for place in linked if isinstance(events[place], RoundAction)]
    later = range(waiting[-1], len(events)) if waiting else ()
    return next((place for place in later if isinstance(events[place], RoundClosed)), None)
