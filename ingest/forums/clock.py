"""When a page's posts were made and edited."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from ingest.forums.engine import attribute
from ingest.selecting import select
from ingest.times import day_comes_first, machine_time, written_time, zone_shown

if TYPE_CHECKING:
    from bs4 import Tag

_STAMPS = ("datetime", "content", "data-timestamp", "data-time", "data-posted")


class Clock:
    """Learns from all the posts of a page what one date does not say: the zone, and whether day or month is first."""

    def __init__(self, frames: Sequence["Tag"], selectors: Sequence[str]) -> None:
        self.dates = {id(frame): [tag for one in selectors for tag in select(frame, one)] for frame in frames}
        self.day_first = day_comes_first(_words(tag) for tags in self.dates.values() for tag in tags)
        both = ((self._shown(self.dates[id(frame)]), _exact([frame, *self.dates[id(frame)]])) for frame in frames)
        zones = (zone_shown(shown, exact) for shown, exact in both if shown and exact and exact.tzinfo)
        self.zone = next(filter(None, zones), None)

    def posted(self, frame: "Tag") -> datetime | None:
        tags = self.dates[id(frame)]
        return _exact([frame, *tags]) or self._zoned(tags)

    def edited(self, note: "Tag") -> datetime | None:
        tags = [*select(note, "time, .DateTime"), note]
        return _exact(tags) or self._zoned(tags)

    def _zoned(self, tags: Sequence["Tag"]) -> datetime | None:
        shown = self._shown(tags)
        return shown and shown.replace(tzinfo=self.zone)

    def _shown(self, tags: Sequence["Tag"]) -> datetime | None:
        return next(filter(None, (written_time(_words(tag), self.day_first) for tag in tags)), None)


def _exact(tags: Sequence["Tag"]) -> datetime | None:
    return next(filter(None, (machine_time(attribute(tag, name)) for tag in tags for name in _STAMPS)), None)


def _words(tag: "Tag") -> str:
    return " ".join(f"{attribute(tag, 'title')} | {tag.get_text(' ')}".split())
