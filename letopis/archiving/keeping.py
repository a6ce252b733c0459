"""Writing to the threads of a store, with their readings and views kept in step."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from letopis import recording
from letopis.archiving.summaries import rows_of
from letopis.store import views
from letopis.store.archive import Archive, Overtaken, Write
from letopis.store.thread import StoredThread

Result = TypeVar("Result")


def amend(archive: Archive, thread_id: str, change: Callable[[StoredThread], Result]) -> Result:
    """Let `change` note facts on the thread, and store them. It runs again if another writer gets there first."""
    while True:
        thread = archive.load(thread_id)
        result = change(thread)
        with suppress(Overtaken):
            archive.commit(write_of(thread))
            return result


def write_of(thread: StoredThread) -> Write:
    return Write.of(thread, rows_of(thread) if thread.unsaved else None)


def reread(archive: Archive, thread_id: str) -> bool:
    """Whether today's readers and parser make anything else of the thread."""

    def change(thread: StoredThread) -> bool:
        recording.reread_copies(archive, thread)
        recording.read_again(thread)
        return bool(thread.unsaved)

    return amend(archive, thread_id, change)


def rebuild(archive: Archive, progress: Callable[[int, int], None]) -> int:
    """Drop the views and make them again, all or nothing. Returns the number of threads."""
    with archive.transaction(write=True) as session:
        views.drop_all(session)
        thread_ids = archive.thread_ids()
        for done, thread_id in enumerate(thread_ids, 1):
            views.write(session, thread_id, rows_of(archive.load(thread_id)))
            progress(done, len(thread_ids))
    return len(thread_ids)
