"""Sources to threads: pages of one thread make one log, and another thread stands beside it, in order of time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from heapq import merge
from pathlib import PureWindowsPath
from typing import NamedTuple

from domain.cast import Cast
from domain.errors import Refusal
from domain.posts import Mode, Post, Thread
from domain.record import numbered_by_line
from ingest.merging.identity import KEYED_BY_THE_SOURCE
from letopis import pipeline
from letopis.api import Source
from letopis.cast_file import load_cast
from letopis.pipeline import File, Reading
from letopis.sources import Capture, address_in, capture, without_credentials

DAY = 86_400
OPENING = 3  # posts
_STRANGERS = frozenset({"threads-differ", "forum-topics-mixed", "formats-mixed"})


class Log(NamedTuple):
    name: str
    reading: Reading


@dataclass(slots=True)
class _Pages:
    sources: list[Source]
    captured: Capture
    thread: Thread


def logs_of(
    sources: Sequence[Source],
    *,
    rules: str = "auto",
    cast_file: File | None = None,
    encoding: str | None = None,
    cookies: File | None = None,
    db: File | None = None,
) -> list[Log]:
    """One for each thread, in the order given."""

    def read(these: Sequence[Source]) -> Reading:
        return pipeline.read(these, rules=rules, cast_file=cast_file, encoding=encoding, cookies=cookies, db=db)

    sources = list(dict.fromkeys(sources))
    if len(sources) < 2:
        reading = read(sources)
        return [Log(_name(sources[0]), reading)]
    cast = load_cast(cast_file, rules)
    threads: list[_Pages | Log] = []
    for source in sources:
        if thread_id := pipeline.thread_named([source]):
            threads.append(Log(thread_id, read([source])))
            continue
        captured = capture([source], cast, encoding, cookies)
        page = _Pages([source], captured, captured.thread(cast))
        if not any(isinstance(pages, _Pages) and _took(pages, page, cast, cookies) for pages in threads):
            threads.append(page)
    logs = [
        one if isinstance(one, Log) else Log(_name(one.sources[0]), pipeline.read_capture(one.captured, cast))
        for one in threads
    ]
    names = [log.name for log in logs]
    return [
        Log(f"{log.name} ({number})", log.reading) if names.count(log.name) > 1 else log
        for number, log in enumerate(logs, 1)
    ]


def _name(source: Source) -> str:
    if address := address_in(source):
        return without_credentials(address)
    return "<bytes>" if isinstance(source, bytes) else PureWindowsPath(source).name or str(source)


def _took(pages: _Pages, page: _Pages, cast: Cast, cookies: File | None) -> bool:
    """Add `page` to `pages`, if it is one of them."""
    if _stands_apart(pages.thread, page.thread):
        return False
    sources, first, other = [*pages.sources, *page.sources], pages.captured, page.captured
    both = Capture([*first.documents, *other.documents], first.encoding, first.fetched and other.fetched)
    try:
        if first.gaps or other.gaps:  # one may hold a page that the other's fetch could not get
            both = capture(sources, cast, first.encoding, cookies)
        pages.sources, pages.captured, pages.thread = sources, both, both.thread(cast)
    except Refusal as refusal:
        if refusal.key in _STRANGERS:
            return False
        raise
    return True


def _stands_apart(thread: Thread, other: Thread) -> bool:
    """Where the format does not name its thread, a log that runs beside another is no page of it."""
    if thread.reader != other.reader:
        return True
    if not numbered_by_line(thread) and thread.key == other.key:
        return False
    if numbered_by_line(thread) and thread.posts[:OPENING] == other.posts[:OPENING]:
        return True  # two copies: read as one log, they would hold each roll twice
    if thread.reader in KEYED_BY_THE_SOURCE:
        return thread.key != other.key
    if thread.reader.startswith("discord") and thread.title and other.title and thread.title != other.title:
        return True
    return _run_together(thread, other)


def _run_together(thread: Thread, other: Thread) -> bool:
    one, two = ([time for time in times if time is not None] for times in moments([thread, other]))
    if not one or not two or max(min(one), min(two)) > min(max(one), max(two)):
        return False
    only_touch = max(one) == min(two) or max(two) == min(one)
    is_dated = all(any(post.time for post in log.posts) for log in (thread, other))
    # Logs of two evenings show the same hours, and one may begin in the minute that the last ends.
    return (is_dated and not only_touch) or _is_mostly_dice(thread) or _is_mostly_dice(other)


def _is_mostly_dice(thread: Thread) -> bool:
    return 2 * sum(post.by_bot or post.mode is Mode.ROLL for post in thread.posts) >= len(thread.posts)


def moments(threads: Sequence[Thread]) -> list[list[float | None]]:
    """Each post's time on one scale, in seconds. A post without one takes the last before it.

    Zones count only if every time has one. A log with a clock and no dates is taken to begin on the others' first day.
    """
    times = [post.time for thread in threads for post in thread.posts if post.time]
    is_zoned = all(time.tzinfo for time in times)
    has_clock = any(post.clock is not None and not post.time for thread in threads for post in thread.posts)

    def seconds(time: datetime) -> float:
        return (time if is_zoned and not has_clock else time.replace(tzinfo=UTC)).timestamp()

    midnight = seconds(times[0]) // DAY * DAY if times else 0
    scales = []
    for thread in threads:
        last: float | None = None
        scale: list[float | None] = []
        for post in thread.posts:
            last = seconds(post.time) if post.time else last if post.clock is None else midnight + post.clock
            scale.append(last)
        scales.append(scale)
    return scales


def in_order(threads: Sequence[Thread]) -> list[tuple[int, Post, float | None]]:
    """Each thread keeps its own order, and one without times follows the rest. A post of two copies comes once."""
    timed: list[list[tuple[int, Post, float | None]]] = []
    untimed: list[tuple[int, Post, float | None]] = []
    seen: set[tuple[str, str, float | str]] = set()
    for number, (thread, scale) in enumerate(zip(threads, moments(threads), strict=True)):
        own = [(number, post, time) for post, time in zip(thread.posts, scale, strict=True)]
        fresh = [(number, post, time) for _, post, time in own if _identity(post, time) not in seen]
        seen.update(_identity(post, time) for _, post, time in own)
        if scale and scale[-1] is not None:
            timed.append(fresh)
        else:
            untimed += fresh
    # Within one minute a roll comes before the post that tells of it, so the further thread goes first.
    return [*merge(*reversed(timed), key=lambda placed: placed[2] or 0), *untimed]


def _identity(post: Post, time: float | None) -> tuple[str, str, float | str]:
    return post.author, f"{post.text} {post.rolls}" if post.rolls else post.text, post.id if time is None else time
