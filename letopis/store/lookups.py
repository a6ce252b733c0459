"""Reading the views of characters and words."""

from collections import defaultdict
from collections.abc import Collection
from typing import TypeVar

import msgspec
from sqlalchemy import select

from domain.errors import Refusal
from letopis.store import tables
from letopis.store.archive import Archive
from projections.annals import Annals
from projections.identities import Alias

KEYS_AT_ONCE = 500  # a statement takes only so many values

Value = TypeVar("Value")


def annals(archive: Archive, campaign: str) -> list[Annals]:
    view, threads = tables.annals, tables.threads
    query = select(view.c.annals).join(threads, threads.c.thread == view.c.thread).where(threads.c.campaign == campaign)
    with archive.transaction() as session:
        return [_decoded(archive, packed, Annals) for packed in session.scalars(query)]


def annals_of_thread(archive: Archive, thread_id: str) -> list[Annals]:
    query = select(tables.annals.c.annals).where(tables.annals.c.thread == thread_id)
    with archive.transaction() as session:
        return [_decoded(archive, packed, Annals) for packed in session.scalars(query)]


def aliases(archive: Archive, campaign: str | None = None) -> defaultdict[str, list[Alias]]:
    """By thread: of one campaign, or of the whole store."""
    query, threads = select(tables.aliases), tables.threads
    if campaign:
        query = query.join(threads, threads.c.thread == tables.aliases.c.thread).where(threads.c.campaign == campaign)
    found: defaultdict[str, list[Alias]] = defaultdict(list)
    with archive.transaction() as session:
        for thread, name, alias in session.execute(query):
            found[thread].append((name, alias))
    return found


def places(archive: Archive, keys: Collection[str]) -> dict[str, dict[str, list[int]]]:
    """By thread, and then by key."""
    found: dict[str, dict[str, list[int]]] = {}
    listed = list(keys)
    with archive.transaction() as session:
        for start in range(0, len(listed), KEYS_AT_ONCE):
            query = select(tables.words).where(tables.words.c.word.in_(listed[start : start + KEYS_AT_ONCE]))
            for thread, key, packed in session.execute(query):
                found.setdefault(thread, {})[key] = _decoded(archive, packed, list[int])
    return found


def _decoded(archive: Archive, packed: bytes, kind: type[Value]) -> Value:
    try:
        return msgspec.msgpack.decode(packed, type=kind)
    except (msgspec.DecodeError, TypeError) as error:
        raise Refusal("store-damaged", name=archive.address.name) from error
