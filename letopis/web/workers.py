"""Reading a long log takes a whole core for minutes, so it is done in a process of its own, and pages stay quick."""

import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, TypeVar

from domain.errors import Refusal
from letopis.importing import Imported, Wishes, import_capture
from letopis.processes import pool_of
from letopis.sources import Capture
from letopis.store.address import Address
from letopis.store.archive import Archive

LONG = 200_000  # bytes. A shorter log is read sooner than a process starts.
AT_ONCE = 2

Given = ParamSpec("Given")
Result = TypeVar("Result")

_places = threading.Semaphore(AT_ONCE)


def is_long(capture: Capture) -> bool:
    return sum(len(document.data) for document in capture.documents) > LONG


def apart(work: Callable[Given, Result], *arguments: Given.args, **named: Given.kwargs) -> Result:
    """Waits for the result. The process then ends, and gives its memory back."""
    with _places, pool_of(1) as pool:
        try:
            return pool.submit(work, *arguments, **named).result()
        except BrokenProcessPool as error:
            raise Refusal("web-worker-lost") from error


def store(archive: Archive, capture: Capture, wishes: Wishes) -> Imported:
    if is_long(capture):
        return apart(_store, archive.address, capture, wishes)
    return import_capture(archive, capture, wishes)


def _store(address: Address, capture: Capture, wishes: Wishes) -> Imported:
    with Archive(address) as archive:
        return import_capture(archive, capture, wishes)
