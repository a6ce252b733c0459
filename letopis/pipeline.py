"""The one pipeline: source, posts, store, parser, store, projections. Each stage reads what the last one stored."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike

import parser
import parser.reading
from domain.cast import Cast
from domain.errors import Refusal
from domain.events import ActionDeclared, AnyEvent, Unread
from domain.posts import Thread
from letopis.api import Source
from letopis.cast_file import load_cast
from letopis.post_keys import post_keys
from letopis.sources import thread_of
from letopis.store import Archive
from projections.replay import replay
from projections.results import Replay

QUOTED_IN_A_REFUSAL = 120


@dataclass(frozen=True, slots=True)
class Reading:
    """A thread and what the parser made of it, as the store gave them back."""

    thread: Thread
    cast: Cast
    events: list[AnyEvent]


def read(
    sources: Sequence[Source],
    *,
    rules: str = "auto",
    cast_file: str | PathLike[str] | None = None,
    encoding: str | None = None,
    cookies: str | PathLike[str] | None = None,
) -> Reading:
    cast = load_cast(cast_file, rules)
    with Archive() as archive:
        record = archive.record(thread_of(sources, cast, encoding, cookies), cast)
        thread, cast = archive.recorded(record)
        reading = archive.add_reading(record, parser.reading.read(thread, cast), str(parser.VERSION))
        return Reading(thread, cast, archive.events(reading))


def judge(reading: Reading, at: str | None = None) -> Replay:
    """Replay the reading, to its end or as far as the post `at`."""
    _refuse_if_nothing_was_understood(reading.events)
    events = reading.events if at is None else _as_far_as(at, reading)
    keys = post_keys(reading.thread, {event.post for event in reading.events})
    return replay(events, reading.cast, post_keys=keys)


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


def _as_far_as(at: str, reading: Reading) -> list[AnyEvent]:
    posts = reading.thread.posts
    places = {post.id: place for place, post in enumerate(posts)}
    if at not in places:
        raise Refusal("unknown-post", post=at)
    return [event for event in reading.events if places.get(event.post, 0) <= places[at]]


def _refuse_if_nothing_was_understood(events: Sequence[AnyEvent]) -> None:
    """Such a log would otherwise pass for a clean one."""
    if any(isinstance(event, ActionDeclared) for event in events):
        return
    if unread := [event for event in events if isinstance(event, Unread)]:
        first = unread[0]
        raise Refusal("nothing-understood", count=len(unread), post=first.post, quote=first.quote[:QUOTED_IN_A_REFUSAL])
