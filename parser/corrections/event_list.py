"""Events in order, which can be edited and looked up without a walk through them all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from domain.events import ActionDeclared, AnyEvent, CombatantJoined, SideTaken
from domain.rulings import Status

Key = tuple[str, int | None, str | int]  # a kind of lookup, the fight, and what is looked up


class Gone(Exception):
    """What a correction speaks of is not in this reading. It is raised before anything is changed."""

    def __init__(self, status: Status) -> None:
        self.status = status


class EventList:
    """Two events may be equal, so each is known by its identity."""

    def __init__(self, events: Iterable[AnyEvent] = ()) -> None:
        self._events: list[AnyEvent] = []
        self._ids: list[int] = []
        self._by_key: defaultdict[Key, dict[int, AnyEvent]] = defaultdict(dict)
        self.insert(0, *events)

    @property
    def all(self) -> Sequence[AnyEvent]:
        return self._events

    def index(self, event: AnyEvent) -> int:
        try:
            return self._ids.index(id(event))
        except ValueError:
            raise Gone(Status.ACTION_GONE) from None

    def insert(self, at: int, *new: AnyEvent) -> None:
        self._events[at:at], self._ids[at:at] = new, map(id, new)
        for event in new:
            for key in _keys(event):
                self._by_key[key][id(event)] = event

    def swap(self, old: AnyEvent, *new: AnyEvent) -> None:
        at = self.index(old)
        del self._events[at], self._ids[at]
        for key in _keys(old):
            del self._by_key[key][id(old)]
        self.insert(at, *new)

    def in_post(self, fight: int | None, post: str) -> list[AnyEvent]:
        return self._found(("post", fight, post))

    def hanging_on(self, action: ActionDeclared) -> list[AnyEvent]:
        """Its rolls and results."""
        return self._found(("action", action.fight, action.id))

    def answering(self, action: ActionDeclared) -> list[AnyEvent]:
        return self._found(("answers", action.fight, action.id))

    def entries_of(self, fight: int | None, name: str) -> list[AnyEvent]:
        """Where a fighter joins the fight or a side."""
        return self._found(("entry", fight, name))

    def _found(self, key: Key) -> list[AnyEvent]:
        found = list(self._by_key[key].values())
        return sorted(found, key=self.index) if len(found) > 1 else found


def _keys(event: AnyEvent) -> Iterator[Key]:
    yield "post", event.fight, event.post
    if (action := getattr(event, "action", None)) is not None:
        yield "action", event.fight, action
    if isinstance(event, ActionDeclared) and event.answers is not None:
        yield "answers", event.fight, event.answers
    if isinstance(event, CombatantJoined | SideTaken):
        yield "entry", event.fight, event.actor
