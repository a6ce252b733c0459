"""Campaigns: the threads that were imported under one name."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from msgspec import Struct

from domain.cast import Cast
from domain.errors import Refusal
from domain.posts import Thread
from domain.record import numbered_by_line
from letopis.store import lookups
from letopis.store.archive import Archive, Listed
from letopis.store.thread import StoredThread
from projections.annals import Annals, Part, entries_of, waivers_in
from projections.campaign import Career, careers, moment
from projections.identities import Alias, Identities, aliases_in, plain
from projections.recovery import falls_before
from projections.replay import Falls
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


@dataclass(frozen=True, slots=True)
class Neighbours:
    """The other threads of a thread's campaign."""

    annals: Sequence[Annals]
    aliases: Sequence[Alias]


def summaries(archive: Archive) -> list[Summary]:
    threads = archive.threads()
    names = sorted({thread.campaign for thread in threads if thread.campaign}, key=lambda name: (plain(name), name))
    return [_summary(name, [thread for thread in threads if thread.campaign == name]) for name in names]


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
        threads, aliases = sorted(lookups.annals(archive, name), key=_order), lookups.aliases(archive)
    characters, creatures = careers(threads, Identities(alias for one in threads for alias in aliases[one.thread]))
    chapters = [
        Chapter(id=one.thread, title=one.title, post_ids="lines" if one.by_line else "source") for one in threads
    ]
    return Campaign(name=name, threads=chapters, characters=characters, creatures=creatures)


def neighbours_of(archive: Archive, thread: StoredThread) -> Neighbours | None:
    """None where nothing in them can bear on this thread's audit."""
    if not thread.campaign:
        return None
    with archive.transaction():
        others = [one for one in lookups.annals(archive, thread.campaign) if one.thread != thread.id]
        aliases = lookups.aliases(archive)
    if not any(entry.death for one in others for entry in one.entries):
        return None
    return Neighbours(others, [alias for one in others for alias in aliases[one.thread]])


def falls_elsewhere(own: Annals, cast: Cast, neighbours: Neighbours) -> Falls:
    return falls_before(own, neighbours.annals, Identities([*neighbours.aliases, *aliases_in(cast)]))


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
