"""A stored thread to its rows in the views."""

from ingest import merging
from letopis.pipeline import Reading, replayed
from letopis.store import tables
from letopis.store.thread import StoredThread
from letopis.store.views import Rows


def rows_of(stored: StoredThread) -> Rows:
    reading = Reading.of(stored)
    fights = replayed(reading).fights
    imported = stored.copies[0].at.isoformat(timespec="microseconds")
    return {
        tables.threads.name: [(stored.title, stored.campaign, len(reading.thread.posts), len(fights), imported)],
        tables.marks.name: [(mark,) for mark in merging.marks(reading.thread)],
    }
