"""Which reader has which fight of a thread."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from heapq import merge

from msgspec.structs import replace

from domain.events import AnyEvent
from domain.posts import Thread
from parser import contests

Fight = list[AnyEvent]


def fights_in(events: list[AnyEvent]) -> Iterator[Fight]:
    fights: defaultdict[int | None, Fight] = defaultdict(list)
    for event in events:
        fights[event.fight].append(event)
    return (fight for number, fight in fights.items() if number is not None)


class Claims:
    def __init__(self, thread: Thread) -> None:
        self._thread = thread
        self._readings: list[list[AnyEvent]] = []
        self.posts: set[str] = set()  # those that a claimed fight was read from
        self.places: set[int] = set()  # of every post from a claimed fight's first to its last
        self._count = 0

    @cached_property
    def _places(self) -> dict[str, int]:
        """Made only after a reader has finished, when a long log takes less memory."""
        return {post.id: place for place, post in enumerate(self._thread.posts)}

    def add(self, events: list[AnyEvent], *, with_posts_between: bool = False) -> list[range]:
        """Returns the places of each fight that is newly claimed."""
        numbers: dict[int | None, int | None] = {None: None}
        fresh = [fight for fight in fights_in(events) if 2 * sum(one.post in self.posts for one in fight) < len(fight)]
        spans = [range(self._places[fight[0].post], self._places[fight[-1].post] + 1) for fight in fresh]
        self.places.update(*spans)
        for fight in fresh:
            if not self._is_a_contest(fight):
                numbers[fight[0].fight] = self._count = self._count + 1
            self.posts.update(event.post for event in fight)
        if with_posts_between and fresh:
            self.posts.update(post for post, place in self._places.items() if place in self.places)
        kept = [event for event in events if event.fight in numbers]
        if any(old != new for old, new in numbers.items()):
            kept = [replace(event, fight=numbers[event.fight]) for event in kept]
        if kept:
            self._readings.append(kept)
        return spans

    def _is_a_contest(self, fight: Fight) -> bool:
        start, end = max(0, self._places[fight[0].post] - contests.PRELUDE), self._places[fight[-1].post]
        return not contests.counts_hp(fight) and contests.tells_of_a_contest(self._thread.posts[start : end + 1])

    def events(self) -> list[AnyEvent]:
        """A reader's own order stands. Between readers, the order is that of the posts."""
        events = merge(*self._readings, key=lambda event: self._places[event.post])
        return [event for event in events if event.fight is not None or event.post not in self.posts]
