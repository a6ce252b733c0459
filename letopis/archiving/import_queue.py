"""Many sources into a store. Workers read and parse; this process writes, in the order that the sources were given."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from domain.cast import Cast
from domain.errors import Refusal
from ingest.load import log_files
from letopis.archiving.importing import Imported, Prepared, Wishes, import_capture, prepare
from letopis.processes import pool_of
from letopis.sources import Capture, capture
from letopis.store.address import Address
from letopis.store.archive import Archive, Overtaken
from letopis.store.failures import StoreFailure

Source = str | Path
Outcome = tuple[Source, Imported | Exception]


@dataclass(frozen=True, slots=True)
class _Waiting:
    source: Source
    capture: Capture | Exception
    prepared: Future[Prepared] | None = None


@dataclass(slots=True)
class ImportQueue:
    archive: Archive
    wishes: Wishes
    encoding: str | None = None
    cookies: str | None = None
    jobs: int = 1

    def run(self, sources: Iterable[Source]) -> Iterator[Outcome]:
        """A source that fails is an outcome like any other. A store that fails stops them all."""
        if self.jobs == 1:
            yield from self._run(sources, None)
            return
        pool = pool_of(self.jobs)
        try:
            yield from self._run(sources, pool)
        finally:
            pool.shutdown(cancel_futures=True)

    def _run(self, sources: Iterable[Source], pool: ProcessPoolExecutor | None) -> Iterator[Outcome]:
        waiting: deque[_Waiting] = deque()
        for source in sources:
            waiting.append(self._start(source, pool))
            if len(waiting) > (2 * self.jobs if pool else 0):
                yield from self._finish(waiting.popleft(), pool)
        for one in waiting:
            yield from self._finish(one, pool)

    def _start(self, source: Source, pool: ProcessPoolExecutor | None) -> _Waiting:
        try:
            # Fetched here, so that one pace holds for each site.
            captured = capture([source], self.wishes.cast or Cast(), self.encoding, self.cookies)
        except Refusal as refusal:
            return _Waiting(source, refusal)
        prepared = pool.submit(_prepare, self.archive.address, captured, self.wishes) if pool else None
        return _Waiting(source, captured, prepared)

    def _finish(self, waiting: _Waiting, pool: ProcessPoolExecutor | None) -> Iterator[Outcome]:
        try:
            outcome: Imported | Exception = self._write(waiting)
        except StoreFailure:
            raise
        except Exception as error:  # a fault of ours on one log should not cost the others either
            outcome = error
        # A folder that is not one log may be several.
        if isinstance(outcome, Refusal) and len(files := _files_in(waiting.source)) > 1:
            yield from self._run(files, pool)
        else:
            yield waiting.source, outcome

    def _write(self, waiting: _Waiting) -> Imported:
        if isinstance(waiting.capture, Exception):
            raise waiting.capture
        if waiting.prepared:
            prepared = waiting.prepared.result()
            with suppress(Overtaken):
                self.archive.commit(prepared.write)
                return prepared.imported
        return import_capture(self.archive, waiting.capture, self.wishes)


def _files_in(source: Source) -> list[Path]:
    with suppress(Refusal):
        return log_files(Path(source)) if source and os.path.isdir(source) else []  # noqa: PTH112
    return []


def _prepare(address: Address, captured: Capture, wishes: Wishes) -> Prepared:
    with Archive(address) as archive:
        return prepare(archive, captured, wishes)
