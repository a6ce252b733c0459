"""Searching a store. The index says which posts match, and only the threads of those that are shown are loaded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from msgspec import Struct

from domain.errors import Refusal
from domain.record import numbered_by_line
from letopis.archiving.campaigns import by_campaign, campaign_named
from letopis.store import lookups
from letopis.store.archive import Archive, Listed
from parser.lemmas import Lemmatiser
from projections.identities import Alias, Identities
from projections.search import VERSIONS, Query, cut_at_matches, excerpt, keys_in, matches, query_of


@dataclass(frozen=True, slots=True)
class Wanted:
    words: str = ""
    character: str | None = None
    campaign: str | None = None
    thread: str | None = None
    limit: int = 50


class Hit(Struct, frozen=True, kw_only=True):
    """Its JSON form is public, as is that of `Found`."""

    thread: str
    title: str
    post: str
    post_ids: Literal["lines", "source"]
    author: str
    time: datetime | None
    link: str | None
    state: Literal["current", "earlier", "vanished"]
    excerpt: str


class Found(Struct, frozen=True, kw_only=True):
    schema: int = 1
    total: int  # with those beyond the limit
    hits: list[Hit]


@dataclass(frozen=True, slots=True)
class Located:
    hit: Hit
    place: int  # among all the posts that its thread ever held, since a vanished line's id may be another's now
    pieces: list[str]  # of the excerpt; every second one is a word that was sought


def search(archive: Archive, wanted: Wanted) -> Found:
    total, located = locate(archive, wanted)
    return Found(total=total, hits=[one.hit for one in located])


def locate(archive: Archive, wanted: Wanted, skip: int = 0) -> tuple[int, list[Located]]:
    """The number of hits, and those after the first `skip`. Threads come in the order of their import."""
    total, hits = 0, list[Located]()
    with archive.transaction():
        aliases = _aliases(archive, _threads(archive, wanted))
        queries = {
            known: query_of(wanted.words, wanted.character, Identities(known), Lemmatiser())
            for known in set(aliases.values())
        }
        indexes = lookups.places(archive, set[str]().union(*map(keys_in, queries.values())))
        for thread_id, known in aliases.items():
            places = matches(queries[known], indexes.get(thread_id, {}))
            if shown := places[max(0, skip - total) :][: wanted.limit - len(hits)]:
                hits += _hits(archive, thread_id, shown, queries[known])
            total += len(places)
    return total, hits


def _threads(archive: Archive, wanted: Wanted) -> list[Listed]:
    threads = archive.threads()
    if wanted.thread is not None and not any(thread.id == wanted.thread for thread in threads):
        raise Refusal("unknown-thread", thread=wanted.thread, name=archive.address.name)
    campaign = campaign_named(archive, wanted.campaign) if wanted.campaign else None
    return [one for one in threads if wanted.thread in (None, one.id) and campaign in (None, one.campaign)]


def _aliases(archive: Archive, threads: Sequence[Listed]) -> dict[str, frozenset[Alias]]:
    """By thread. A cast's aliases hold throughout its campaign, and nowhere else."""
    own = lookups.aliases(archive)
    shared = {
        campaign: frozenset(alias for thread in members for alias in own[thread.id])
        for campaign, members in by_campaign(archive.threads()).items()
        if campaign
    }
    return {thread.id: shared.get(thread.campaign or "") or frozenset(own[thread.id]) for thread in threads}


def _hits(archive: Archive, thread_id: str, places: Sequence[int], query: Query) -> Iterator[Located]:
    thread = archive.load(thread_id)
    keys = keys_in(query)
    for place in places:
        number, age = divmod(place, VERSIONS)
        try:
            kept = thread.record.ever[number]
            post = kept.versions[-1 - age].post
        except IndexError as error:
            raise Refusal("store-damaged", name=archive.address.name) from error
        hit = Hit(
            thread=thread_id,
            title=thread.title,
            post=kept.post.id,
            post_ids="lines" if numbered_by_line(thread.record.header) else "source",
            author=post.author,
            time=post.time,
            link=post.link or None,
            state="earlier" if age else "vanished" if kept.missing_from else "current",
            excerpt=excerpt(post.text, keys, Lemmatiser()),
        )
        yield Located(hit, number, cut_at_matches(hit.excerpt, keys, Lemmatiser()))
