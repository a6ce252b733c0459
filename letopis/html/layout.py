"""Where things stand in an audit's thread. It is worked out once, however many fights are shown from it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from domain.events import Event
from letopis.audited import Audit
from letopis.formats.document import safe_url
from letopis.pipeline import Reading
from letopis.report import Finding, HpChange, Ruling

Placed = TypeVar("Placed", Event, Finding, HpChange, Ruling)


class Layout:
    def __init__(self, audit: Audit) -> None:
        self.audit, report = audit, audit.report
        self.places = places_of(audit.reading)
        self.links = {post.id: safe_url(post.link) for post in audit.reading.thread.posts if post.link}
        # The places of the posts that belong to any fight.
        self.busy = {self.places.get(event.post, 0) for event in audit.reading.events if event.fight is not None}
        self.all_events, self.shown_events = self._by_fight(audit.all_events), self._by_fight(audit.reading.events)
        standing = (one for one in report.rulings if one.kind == "correct" and one.status == "stands")
        self.corrections = self.by_place(standing)
        self.gaps_after: defaultdict[str | None, list[str]] = defaultdict(list)
        for gap in report.gaps:
            self.gaps_after[gap.after].append(gap.reason)

    def by_place(self, things: Iterable[Placed]) -> dict[int, list[Placed]]:
        grouped = defaultdict(list)
        for thing in things:
            if thing.post and thing.post in self.places:
                grouped[self.places[thing.post]].append(thing)
        return grouped

    def _by_fight(self, events: Iterable[Event]) -> dict[int | None, list[Event]]:
        at = self.audit.report.at
        last = self.places[at] if at else len(self.places)
        grouped = defaultdict(list)
        for event in events:
            if self.places.get(event.post, 0) <= last:
                grouped[event.fight].append(event)
        return grouped


def places_of(reading: Reading) -> dict[str, int]:
    """Each post's position. A finding may be about a post that has vanished, which goes with the one above it."""
    vanished, above = {}, -1
    for kept in reading.stored.record.ever:
        if kept.missing_from is None:
            above += 1
        else:
            vanished[kept.post.id] = max(0, above)
    return vanished | {post.id: place for place, post in enumerate(reading.thread.posts)}
