"""The one pipeline: a source, a thread's record, its reading, and the replay. Only a stored thread needs SQL."""

import dataclasses
import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from os import PathLike
from typing import TYPE_CHECKING

from msgspec.structs import replace

from domain.cast import Cast, RulebookId
from domain.errors import Refusal
from domain.events import ActionDeclared, AnyEvent, Unread
from domain.posts import Thread
from domain.rulings import Status
from letopis import recording
from letopis.api import Source
from letopis.cast_file import load_cast
from letopis.post_keys import post_keys
from letopis.rolls.auditing import unlikely_rolls
from letopis.rulings.applying import corrected_events, overlaid
from letopis.sources import Capture, capture
from letopis.store.thread import THREAD_ID, StoredThread
from projections.replay import replay
from projections.results import Replay

if TYPE_CHECKING:
    from letopis.store.archive import Archive
    from projections.recovery import Calendar

QUOTED_IN_A_REFUSAL = 120

File = str | PathLike[str]


@dataclass(frozen=True, slots=True)
class Reading:
    """A thread and what the parser made of it. `events` has a GM's corrections."""

    thread: Thread
    cast: Cast
    events: list[AnyEvent]
    stored: StoredThread
    idle: dict[int, Status]  # the corrections that found nothing to correct, by number
    calendar: "Calendar | None" = None  # of its campaign

    @classmethod
    def of(cls, stored: StoredThread, archive: "Archive | None" = None) -> "Reading":
        """Given its store, the rest of its campaign counts too. A thread's views must be made without."""
        thread = stored.record.thread()
        events, idle = corrected_events(stored, thread)
        if not archive:
            return cls(thread, stored.cast, events, stored, idle)
        from letopis.archiving.campaigns import calendar_of

        return cls(thread, stored.cast, events, stored, idle, calendar_of(archive, stored.campaign, stored))


def read(
    sources: Sequence[Source],
    *,
    rules: str = "auto",
    cast_file: File | None = None,
    encoding: str | None = None,
    cookies: File | None = None,
    db: File | None = None,
    parse: bool = True,
) -> Reading:
    """Stores nothing that outlasts the call. Without `parse`, a file gives its posts and no events."""
    cast = load_cast(cast_file, rules)
    if thread_id := thread_named(sources):
        return _stored(thread_id, db, cast if cast_file else None, cast.rules)
    return read_capture(capture(sources, cast, encoding, cookies), cast, parse=parse)


def read_capture(captured: Capture, cast: Cast, *, parse: bool = True) -> Reading:
    """The thread gets the facts that an import would give it. They stay in memory, and no database is opened."""
    thread = recording.begun("one-off", captured, cast)
    del captured  # a long log's bytes should not outlast their reading
    if parse:
        recording.read_again(thread)
    return Reading.of(thread)


def judge(reading: Reading, at: str | None = None) -> Replay:
    """Replay the reading, to its end or as far as the post `at`."""
    if refusal := nothing_understood(reading):
        raise refusal
    return replayed(reading, at)


def replayed(reading: Reading, at: str | None = None) -> Replay:
    """With the rulings laid over its findings."""
    as_read = dataclasses.replace(reading, events=reading.stored.events)
    return overlaid(_replayed(reading, at), reading.stored, lambda: _replayed(as_read, at))


def _replayed(reading: Reading, at: str | None) -> Replay:
    played = _played(reading, at)
    unlikely = unlikely_rolls(reading.thread, reading.events, reading.cast, at)
    return replace(played, findings=(*played.findings, *unlikely))


def _played(reading: Reading, at: str | None) -> Replay:
    events = reading.events if at is None else _as_far_as(at, reading)
    keys = post_keys(reading.thread, {event.post for event in reading.events})
    alone = replay(events, reading.cast, post_keys=keys)
    if not reading.calendar:
        return alone
    from letopis.archiving.campaigns import annals_of

    falls = reading.calendar.falls_before(annals_of(reading.stored, reading.thread, alone))
    return replay(events, reading.cast, post_keys=keys, falls=falls) if falls else alone


@contextmanager
def collector_paused() -> Iterator[None]:
    """An audit makes millions of objects and hardly a cycle, so looking for cycles only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def thread_named(sources: Sequence[Source]) -> str | None:
    """A lone word that names no file may be a stored thread's id."""
    word = sources[0] if len(sources) == 1 else None
    return word if isinstance(word, str) and THREAD_ID.fullmatch(word) and not os.path.lexists(word) else None


def _stored(thread_id: str, db: File | None, cast: Cast | None, rules: RulebookId | None) -> Reading:
    """With another cast or rulebook it is read again, for this once."""
    from letopis.store.address import address_of
    from letopis.store.archive import Archive

    try:
        with Archive(address_of(db)) as archive:
            thread = archive.load(thread_id)
            cast = cast or thread.cast
            recording.attach_cast(archive, thread, replace(cast, rules=rules or cast.rules))
            if thread.unsaved:
                recording.read_again(thread)
            return Reading.of(thread, archive)
    except Refusal as refusal:
        if refusal.key in ("store-missing", "unknown-thread"):
            raise Refusal("no-file-or-thread", source=thread_id, name=refusal.values["name"]) from refusal
        raise


def _as_far_as(at: str, reading: Reading) -> list[AnyEvent]:
    posts = reading.thread.posts
    places = {post.id: place for place, post in enumerate(posts)}
    if at not in places:
        raise Refusal("unknown-post", post=at)
    return [event for event in reading.events if places.get(event.post, 0) <= places[at]]


def nothing_understood(reading: Reading) -> Refusal | None:
    """Such a log would otherwise pass for a clean one. Actions that a ruling voided were still understood."""
    if any(isinstance(event, ActionDeclared) for event in chain(reading.stored.events, reading.events)):
        return None
    if not (unread := [event for event in reading.events if isinstance(event, Unread)]):
        return None
    first = unread[0]
    return Refusal("nothing-understood", count=len(unread), post=first.post, quote=first.quote[:QUOTED_IN_A_REFUSAL])
