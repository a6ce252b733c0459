"""Who comes to a fight of this thread straight from a temporary death in another."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from operator import itemgetter
from typing import NamedTuple

from domain.findings import Fall
from projections.annals import Annals, Entry, Waiver
from projections.campaign import moment
from projections.identities import Identities
from projections.replay import Falls

DAY = timedelta(hours=24)
WIDEST_ZONE = timedelta(hours=14)

Names = frozenset[str]  # all of one character's
_time = itemgetter(0)


class _Dated(NamedTuple):
    began: datetime
    annals: Annals
    entry: Entry


class Calendar:
    """Each character's fights in a campaign, by date. Undated fights have no order."""

    def __init__(self, threads: Sequence[Annals], identities: Identities) -> None:
        self._identities = identities
        self._fights = self._by_character(sorted(threads, key=lambda one: one.thread))
        waivers = ((moment(one.time), annals.thread, one) for annals in threads for one in annals.waivers if one.time)
        self._waivers = sorted(waivers, key=_time)

    def falls_before(self, own: Annals) -> Falls:
        """As within a thread, only a character's very next fight is held against them.

        `own` stands in for whatever the calendar holds of the same thread.
        """
        falls: Falls = {}
        for names, fights in self._by_character([own]).items():
            for previous, later in zip([None, *fights], fights, strict=False):
                earlier = self._latest_elsewhere(names, later)
                if not earlier or earlier.began == later.began or (previous and previous.began >= earlier.began):
                    continue
                if fall := _fall(earlier, later, self._waivers_of(names, earlier, later)):
                    falls.setdefault(later.entry.number, {})[later.entry.part.name] = fall
        return falls

    def _by_character(self, threads: Sequence[Annals]) -> dict[Names, list[_Dated]]:
        fights: defaultdict[Names, list[_Dated]] = defaultdict(list)
        for annals in threads:
            for entry in annals.entries:
                if entry.part.began and entry.part.rules == "try" and not entry.creature:
                    dated = _Dated(moment(entry.part.began), annals, entry)
                    fights[self._identities.names_of(entry.part.name)].append(dated)
        return {names: sorted(dated, key=_time) for names, dated in fights.items()}

    def _latest_elsewhere(self, names: Names, own: _Dated) -> _Dated | None:
        fights = self._fights.get(names, [])
        before = (fights[at] for at in reversed(range(bisect_right(fights, own.began, key=_time))))
        return next((one for one in before if one.annals.thread != own.annals.thread), None)

    def _waivers_of(self, names: Names, earlier: _Dated, later: _Dated) -> list[Waiver]:
        """Any in the thread of the death, and those between the fights in a third. The validator sees our own."""
        start = bisect_left(self._waivers, earlier.began, key=_time)
        between = self._waivers[start : bisect_right(self._waivers, later.began, key=_time)]
        waivers = (*earlier.annals.waivers, *(one for _, thread, one in between if thread != later.annals.thread))
        return [one for one in waivers if not one.subject or self._identities.names_of(one.subject) == names]


def _fall(earlier: _Dated, later: _Dated, waivers: Sequence[Waiver]) -> Fall | None:
    death, acted = earlier.entry.death, later.entry.acted
    if not (death and death.rest_from and acted) or moment(death.rest_from) > later.began:
        return None
    same_clock = (death.rest_from.tzinfo is None) == (acted.tzinfo is None)
    rest = moment(acted) - moment(death.rest_from)
    if rest >= (DAY if same_clock else DAY + WIDEST_ZONE) or not all(waiver.doubted for waiver in waivers):
        return None
    doubts = {
        "time": not same_clock,
        "gm-call": bool(waivers),
        "reading": death.doubted,
        "gap": earlier.annals.has_gaps or later.annals.has_gaps,
    }
    return Fall(
        thread=earlier.annals.thread,
        title=earlier.annals.title,
        post=death.post,
        author=death.author,
        quote=death.quote,
        unless=next((doubt for doubt, holds in doubts.items() if holds), None),
    )
