"""Who comes to a fight of this thread straight from a temporary death in another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from domain.findings import Fall
from projections.annals import Annals, Entry, Waiver
from projections.campaign import moment
from projections.identities import Identities
from projections.replay import Falls

DAY = timedelta(hours=24)
WIDEST_ZONE = timedelta(hours=14)


class _Dated(NamedTuple):
    began: datetime
    annals: Annals
    entry: Entry


def falls_before(own: Annals, others: Sequence[Annals], identities: Identities) -> Falls:
    """As within a thread, only a character's very next fight is held against them. Undated fights have no order."""
    fights: defaultdict[frozenset[str], list[_Dated]] = defaultdict(list)
    for annals in (*sorted(others, key=lambda one: one.thread), own):
        for entry in annals.entries:
            if entry.part.began and entry.part.rules == "try" and not entry.creature:
                fights[identities.names_of(entry.part.name)].append(_Dated(moment(entry.part.began), annals, entry))
    falls: Falls = {}
    for names, dated in fights.items():
        for earlier, later in pairwise(sorted(dated, key=lambda one: one.began)):
            if later.annals is own and earlier.annals is not own and earlier.began < later.began:
                waivers = _waivers(earlier, later, others)
                waivers_of_theirs = [
                    one for one in waivers if not one.subject or identities.names_of(one.subject) == names
                ]
                if fall := _fall(earlier, later, waivers_of_theirs):
                    falls.setdefault(later.entry.number, {})[later.entry.part.name] = fall
    return falls


def _waivers(earlier: _Dated, later: _Dated, others: Sequence[Annals]) -> Iterator[Waiver]:
    """Any in the thread of the death, and those given between the fights in a third. The validator sees our own."""
    yield from earlier.annals.waivers
    for annals in others:
        yield from (one for one in annals.waivers if one.time and earlier.began <= moment(one.time) <= later.began)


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
