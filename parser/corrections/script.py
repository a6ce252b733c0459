"""A reading while it is being corrected. Its edits keep what the folds rely on: a fighter joins before they matter."""

from collections.abc import Sequence
from itertools import count
from typing import TypeVar, cast

from msgspec.structs import replace

from domain.cast import Character, RulebookId
from domain.events import (
    ActionDeclared,
    AnyEvent,
    CombatantJoined,
    FightBegan,
    FightEnded,
    HealthDescribed,
    HpStated,
    Life,
    LifeStated,
)
from domain.posts import Post
from domain.rulings import Status
from parser.corrections.event_list import EventList, Gone
from parser.corrections.naming import namesakes

Some = TypeVar("Some", bound=AnyEvent)

AFTERMATH = 10  # posts: a fight seems to end early when it is its last blow that was not read


class Script:
    def __init__(self, events: Sequence[AnyEvent], posts: Sequence[Post]) -> None:
        self.events = EventList()  # the stretch of the reading that is being corrected
        self.places = {post.id: place for place, post in enumerate(posts)}
        self.rules: dict[int | None, RulebookId | None] = {}
        self.spans: dict[int | None, tuple[int, int]] = {}  # the places of each fight's first and last posts
        self.fighters: dict[int | None, list[Character]] = {}
        self.action_ids = count(1 + max((one.id for one in events if isinstance(one, ActionDeclared)), default=0))
        self._posts = posts
        self._amended: dict[int, tuple[AnyEvent, AnyEvent]] = {}  # the old event is held, so its id stays its own
        for event in events:
            place = self.places.get(event.post)
            if isinstance(event, FightBegan):
                self.rules[event.fight], self.fighters[event.fight] = event.rules, []
            elif isinstance(event, CombatantJoined) and event.fight in self.rules:
                self.fighters[event.fight].append(replace(event.sheet, name=event.actor))
            if event.fight in self.rules and place is not None:
                first, last = self.spans.get(event.fight, (place, place))
                self.spans[event.fight] = min(first, place), max(last, place)

    def post(self, post: str) -> Post:
        return self._posts[self.places[post]]

    def fights_at(self, post: str) -> list[int | None]:
        """The fights that a post falls in, the latest first, or else the one that has just ended."""
        place = self.places[post]
        begun = [(fight, last) for fight, (first, last) in reversed(self.spans.items()) if first <= place]
        running = [fight for fight, last in begun if place <= last]
        return running or [fight for fight, last in begun if place <= last + AFTERMATH][:1]

    def fight_of(self, name: str, post: str) -> tuple[int | None, str]:
        for fight in self.fights_at(post):
            if namesakes(name, self.fighters[fight]):
                return fight, self.fighter(fight, name)
        raise Gone(Status.CHARACTER_GONE)

    def fighter(self, fight: int | None, name: str) -> str:
        """What this reading calls them: a cast file may have made the ruling's name an alias."""
        found = namesakes(name, self.fighters.get(fight, []))
        if len(found) != 1:
            raise Gone(Status.CHARACTER_GONE)
        return found[0]

    def end_of(self, fight: int | None, post: str) -> int:
        """Where an event goes that is to follow all that a post did in a fight. The fight is made to last that long."""
        own = []
        for at, event in enumerate(self.events.all):
            if event.fight == fight and isinstance(event, FightEnded):
                if self.places.get(event.post, 0) < self.places[post]:
                    self.events.swap(event, replace(event, post=post, quote=""))
                break
            if event.fight == fight:
                own.append((at, event))
        earlier = [at for at, event in own if self.places.get(event.post, 0) <= self.places[post]]
        return max(earlier, default=own[0][0]) + 1

    def amend(self, old: AnyEvent, new: AnyEvent) -> None:
        self.events.swap(old, new)
        self._amended[id(old)] = old, new

    def latest(self, event: Some) -> Some:
        """An event as earlier corrections have left it."""
        while id(event) in self._amended:
            event = cast(Some, self._amended[id(event)][1])
        self.events.index(event)  # or they took it away
        return event

    def bring_in(self, name: str, event: AnyEvent) -> None:
        """Let a fighter join no later than `event`, both in the reading and in the thread."""
        for entry in self.events.entries_of(event.fight, name):
            posted_later = self.places.get(entry.post, 0) > self.places.get(event.post, 0)
            moved = replace(entry, post=event.post, quote="") if posted_later else entry
            at = min(self.events.index(entry), self.events.index(event))
            self.events.swap(entry)
            self.events.insert(at, moved)

    def overrule(self, fight: int | None, post: str, name: str, *, fallen: bool) -> None:
        """Drop what a post says of a fighter's health. For the `fallen`, how they lie is still news."""
        for event in self.events.in_post(fight, post):
            is_news = fallen and isinstance(event, LifeStated) and event.life is not Life.UP
            if isinstance(event, HpStated | HealthDescribed | LifeStated) and event.subject == name and not is_news:
                self.events.swap(event)
