"""A slip is rare. Where they come in a heap, a misreading or a custom of the table is the likelier cause."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import TypeVar

from domain.events import Event
from domain.findings import Slip
from domain.openclose.fight import OpenCloseFight

_COMPARED = 30  # slips of a kind: the earlier ones are questions already

Seen = TypeVar("Seen", bound=Event)
Finder = Callable[[OpenCloseFight, Seen], Iterable[Slip]]


def rare(find: Finder[Seen]) -> Finder[Seen]:
    """Two such slips in one post, or the same one again by the same fighter, are all questions."""

    @wraps(find)
    def cautious(fight: OpenCloseFight, event: Seen) -> Iterator[Slip]:
        for slip in find(fight, event):
            seen = fight.slips.setdefault(slip.act.actor, {})
            for check, slips in seen.items():
                again = check == find.__name__
                for earlier in slips[-_COMPARED:]:
                    if again != (earlier.act.post == slip.act.post):
                        earlier.unless, slip.unless = earlier.unless or "reading", slip.unless or "reading"
            seen.setdefault(find.__name__, []).append(slip)
            yield slip

    return cautious
