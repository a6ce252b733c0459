"""A stored thread to its rows in the views."""

from msgspec.msgpack import encode

from ingest import merging
from ingest.decode import storable
from letopis.archiving.campaigns import annals_of
from letopis.pipeline import Reading, replayed
from letopis.store import tables
from letopis.store.thread import StoredThread
from letopis.store.views import Rows
from parser.lemmas import Lemmatiser
from projections.identities import aliases_in
from projections.search import index_of


def rows_of(stored: StoredThread) -> Rows:
    reading = Reading.of(stored)
    replay = replayed(reading)
    fights = replay.fights
    index = index_of(stored.record, stored.events, stored.cast, Lemmatiser())
    imported = stored.copies[0].at.isoformat(timespec="microseconds")
    return {
        tables.threads.name: [(stored.title, stored.campaign, len(reading.thread.posts), len(fights), imported)],
        tables.marks.name: [(mark,) for mark in merging.marks(reading.thread)],
        tables.annals.name: [(encode(annals_of(stored, reading.thread, replay)),)],
        tables.aliases.name: [(storable(name), storable(alias)) for name, alias in aliases_in(stored.cast)],
        tables.words.name: [(word, encode(sorted(places))) for word, places in index.items()],
    }
