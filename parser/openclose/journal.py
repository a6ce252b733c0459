"""One fight's events, which hindsight may still amend, and their fold."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from domain.cast import House
from domain.events import AnyEvent, Doubt, Event, FightBegan, RollMade, RoundAction, RoundClosed, SheetPosted
from domain.openclose.bookmark import Bookmark
from domain.openclose.fight import OpenCloseFight

HINDSIGHT = 400  # events, or some forty rounds of a duel: no post is taken to speak of an earlier one

Kind = TypeVar("Kind", bound=AnyEvent)
Placed = tuple[int, AnyEvent]  # with the place of the post at which it counts


class Journal:
    def __init__(self, began: FightBegan, place: int, house: House) -> None:
        self.began, self.house = began, house
        self.fold = OpenCloseFight(began, house)
        self.events: list[Placed] = []  # in order of place
        self.last_place = self.first_place = place
        self._bookmarks: list[tuple[int, Bookmark]] = []  # each with the count of events before it

    def add(self, event: AnyEvent, place: int) -> None:
        self.last_place = max(place, self.last_place)
        self._append(self.last_place, event)

    def latest(self, kind: type[Kind], actor: str = "") -> Iterator[Kind]:
        return (e for _, e in reversed(self.events) if isinstance(e, kind) and actor in ("", e.actor))

    def recent(self, kind: type[Kind], actor: str = "") -> Iterator[Kind]:
        """As `latest`, but within hindsight."""
        events = islice(reversed(self.events), HINDSIGHT)
        return (e for _, e in events if isinstance(e, kind) and actor in ("", e.actor))

    def between(self, start: int, end: int) -> Iterator[Placed]:
        """Those that count from the place `start` up to the place `end`."""
        first, last = (bisect_left(self.events, place, key=itemgetter(0)) for place in (start, end))
        return (self.events[at] for at in range(first, last))

    def index(self, events: Iterable[Event]) -> int:
        """Of the earliest of these."""
        sought, at = {id(event) for event in events}, len(self.events)
        while sought and at:
            at -= 1
            sought.discard(id(self.events[at][1]))
        return at

    def amend(self, event: Kind, **changes: Any) -> None:
        self._rewrite([event], lambda other: [replace(event, **changes) if other is event else other])

    def recount(self, counted: Mapping[int, bool | None]) -> None:
        """Say of these actions, by id, whether the table counted them."""
        self._rewrite(
            [self.fold.attempts[action].action for action in counted],
            lambda e: [replace(e, counted=counted[e.id]) if isinstance(e, RoundAction) and e.id in counted else e],
        )

    def doubt(self, doubt: Doubt, events: Iterable[Event]) -> None:
        meant = {id(event): event for event in events if doubt not in event.doubts}
        self._rewrite(meant.values(), lambda e: [replace(e, doubts=(*e.doubts, doubt)) if id(e) in meant else e])

    def insert_after(self, anchor: Event, events: Sequence[AnyEvent]) -> None:
        self.insert_all([(anchor, events)])

    def insert_all(self, insertions: Sequence[tuple[Event, Sequence[AnyEvent]]]) -> None:
        after = {id(anchor): events for anchor, events in insertions}
        self._rewrite([anchor for anchor, _ in insertions], lambda e: [e, *after.get(id(e), ())])

    def remove(self, events: Iterable[Event]) -> None:
        gone = {id(event): event for event in events}
        actions = {event.id for event in gone.values() if isinstance(event, RoundAction)}
        self._rewrite(
            gone.values(), lambda e: [] if id(e) in gone or (isinstance(e, RollMade) and e.action in actions) else [e]
        )

    def _append(self, place: int, event: AnyEvent) -> None:
        self.events.append((place, event))
        self.fold.reach(event)
        self.fold.apply(event)
        if isinstance(event, RoundClosed):
            self._bookmarks.append((len(self.events), Bookmark(self.fold)))
        elif isinstance(event, SheetPosted):
            self._bookmarks.clear()

    def _rewrite(self, touched: Iterable[Event], change: Callable[[AnyEvent], list[AnyEvent]]) -> None:
        """Fold again, from the last round that closed before the events which `change` touches."""
        first = self.index(touched)
        if first == len(self.events):
            return
        while self._bookmarks and self._bookmarks[-1][0] > first:
            self._bookmarks.pop()
        start, bookmark = self._bookmarks[-1] if self._bookmarks else (0, None)
        undone, self.events[start:] = self.events[start:], []
        self.fold = bookmark.resume(e for _, e in undone) if bookmark else OpenCloseFight(self.began, self.house)
        for place, old in undone:
            for new in change(old):
                self._append(place, new)
