"""The audits of the threads last looked at. A GM goes through one thread's pages, and a long one is slow to replay."""

from functools import lru_cache

from letopis.audited import Audit, audited
from letopis.messages import Catalogue
from letopis.pipeline import Reading
from letopis.store.archive import Archive
from letopis.traces import without_traces

KEPT = 3


class Audits:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._kept = lru_cache(KEPT)(self._made)

    def of(self, thread_id: str, say: Catalogue) -> Audit:
        # Any write changes the store's digest, whichever process made it.
        return self._kept(thread_id, say, self._archive.head().hash)

    def _made(self, thread_id: str, say: Catalogue, digest: str) -> Audit:
        reading = Reading.of(self._archive.load(thread_id), self._archive)
        return audited(without_traces(reading), say, strict=False)
