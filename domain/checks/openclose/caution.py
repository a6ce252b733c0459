"""A slip is rare. Where they come in a heap, a misreading or a custom of the table is the likelier cause."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import TypeVar

from domain.events import Event
from domain.findings import Slip
from domain.openclose.fight import OpenCloseFight

Seen = TypeVar("Seen", bound=Event)
Finder = Callable[[OpenCloseFight, Seen], Iterable[Slip]]


def rare(find: Finder[Seen]) -> Finder[Seen]:
    """Two such slips in one post, or the same one again by the same fighter, are all questions."""

    @wraps(find)
    def cautious(fight: OpenCloseFight, event: Seen) -> Iterator[Slip]:
        for slip in find(fight, event):
            for check, earlier in fight.slips:
                again = check == find.__name__
                if earlier.act.actor == slip.act.actor and again != (earlier.act.post == slip.act.post):
                    earlier.unless, slip.unless = earlier.unless or "reading", slip.unless or "reading"
            fight.slips.append((find.__name__, slip))
            yield slip

    return cautious
