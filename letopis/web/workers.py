"""Reading a long log takes a whole core for minutes, so it is done in a process of its own, and pages stay quick."""

import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import ParamSpec, TypeVar

from domain.errors import Refusal
from letopis.archiving.importing import Imported, Wishes, import_capture
from letopis.processes import pool_of
from letopis.sources import Capture
from letopis.store.address import Address
from letopis.store.archive import Archive

LONG = 200_000  # bytes. A shorter log is read sooner than a process starts.
MANY_POSTS = 2000  # about as long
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
    return on_store(archive, is_long(capture), partial(import_capture, capture=capture, wishes=wishes))


def on_store(archive: Archive, takes_long: bool, work: Callable[[Archive], Result]) -> Result:
    return apart(_opened, archive.address, work) if takes_long else work(archive)


def _opened(address: Address, work: Callable[[Archive], Result]) -> Result:
    with Archive(address) as archive:
        return work(archive)
