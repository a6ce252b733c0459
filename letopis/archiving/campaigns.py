"""Campaigns: the threads that were imported under one name."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from msgspec import Struct

from domain.errors import Refusal
from domain.posts import Thread
from domain.record import numbered_by_line
from letopis.store import lookups
from letopis.store.archive import Archive, Listed
from letopis.store.thread import StoredThread
from projections.annals import Annals, Part, entries_of, waivers_in
from projections.campaign import Career, careers, moment
from projections.identities import Identities, aliases_in, plain
from projections.recovery import Calendar
from projections.results import Replay


class Summary(Struct, frozen=True, kw_only=True):
    """A line of `letopis campaign`. Its JSON form is public, as is that of the next two."""

    name: str
    threads: int
    posts: int
    fights: int


class Chapter(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    post_ids: str  # `lines` or `source`


class Campaign(Struct, frozen=True, kw_only=True):
    schema: int = 1
    name: str
    threads: list[Chapter]
    characters: list[Career]
    creatures: list[Part]


def summaries(archive: Archive) -> list[Summary]:
    threads = by_campaign(archive.threads())
    return [
        _summary(name, threads[name]) for name in sorted(filter(None, threads), key=lambda name: (plain(name), name))
    ]


def by_campaign(threads: Iterable[Listed]) -> dict[str | None, list[Listed]]:
    grouped = defaultdict(list)
    for thread in threads:
        grouped[thread.campaign].append(thread)
    return grouped


def campaign_named(archive: Archive, wanted: str) -> str:
    """Case and ё may differ, where only one campaign then fits."""
    names = [summary.name for summary in summaries(archive)]
    fitting = [name for name in names if name == wanted] or [name for name in names if plain(name) == plain(wanted)]
    if len(fitting) != 1:
        raise Refusal("unknown-campaign", campaign=wanted, name=archive.address.name)
    return fitting[0]


def campaign(archive: Archive, wanted: str) -> Campaign:
    with archive.transaction():
        name = campaign_named(archive, wanted)
        threads, aliases = sorted(lookups.annals(archive, name), key=_order), lookups.aliases(archive, name)
    characters, creatures = careers(threads, Identities(alias for one in threads for alias in aliases[one.thread]))
    chapters = [
        Chapter(id=one.thread, title=one.title, post_ids="lines" if one.by_line else "source") for one in threads
    ]
    return Campaign(name=name, threads=chapters, characters=characters, creatures=creatures)


def calendar_of(archive: Archive, name: str | None, at_hand: StoredThread | None = None) -> Calendar | None:
    """None where nothing in the campaign can bear on an audit. The thread `at_hand` may be newer than its views."""
    if not name:
        return None
    with archive.transaction():
        threads = [one for one in lookups.annals(archive, name) if not at_hand or one.thread != at_hand.id]
        if not any(entry.death for one in threads for entry in one.entries):
            return None
        aliases = lookups.aliases(archive, name)
    known = {alias for one in threads for alias in aliases[one.thread]}
    return Calendar(threads, Identities(known.union(aliases_in(at_hand.cast) if at_hand else ())))


def annals_of(stored: StoredThread, thread: Thread, replay: Replay) -> Annals:
    from parser.proper_names import names_one_creature

    is_named = cache(lambda name: names_one_creature(name, stored.cast))
    return Annals(
        thread=stored.id,
        title=stored.title,
        by_line=numbered_by_line(thread),
        has_gaps=bool(thread.gaps),
        entries=entries_of(stored.id, thread, stored.events, replay, is_named),
        waivers=waivers_in(thread, stored.events, stored.cast),
    )


def _order(annals: Annals) -> tuple[bool, float, str, str]:
    times = [moment(entry.part.began).timestamp() for entry in annals.entries if entry.part.began]
    return not times, min(times, default=0), annals.title, annals.thread


def _summary(name: str, threads: Sequence[Listed]) -> Summary:
    posts, fights = sum(thread.posts for thread in threads), sum(thread.fights for thread in threads)
    return Summary(name=name, threads=len(threads), posts=posts, fights=fights)
