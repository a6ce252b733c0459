"""The parts of a reading that corrections can touch. Each is corrected alone, so a long log costs no more."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.events import ActionDeclared, AnyEvent
from parser.corrections.script import Script


@dataclass(slots=True)
class Stretch:
    start: int
    end: int
    rulings: list[int]


def stretches(events: Sequence[AnyEvent], script: Script, posts: Mapping[int, str]) -> list[Stretch]:
    """In order, and none overlapping. `posts` gives each correction's post by its number."""
    of_fight: defaultdict[int | None, list[int]] = defaultdict(list)
    of_post: defaultdict[str, list[int]] = defaultdict(list)
    for at, event in enumerate(events):
        of_fight[event.fight].append(at)
        of_post[event.post].append(at)

    def touched(number: int, post: str) -> Stretch:
        """The post's own events, and the whole of each fight that it bears on."""
        own = (events[at] for at in of_post[post])
        fights = [one.fight for one in own if one.fight is not None or isinstance(one, ActionDeclared)]
        fights += script.fights_at(post) if post in script.places else ()
        ends = [*of_post[post], *(of_fight[fight][end] for fight in fights for end in (0, -1))]
        return Stretch(min(ends, default=0), max(ends, default=-1) + 1, [number])

    joined: list[Stretch] = []
    for stretch in sorted((touched(*one) for one in posts.items()), key=lambda one: (one.start, one.end)):
        if joined and stretch.start < joined[-1].end:
            joined[-1].end = max(joined[-1].end, stretch.end)
            joined[-1].rulings += stretch.rulings
        else:
            joined.append(stretch)
    return joined
