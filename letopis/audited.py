"""A report, with all that it was made from: what the report formats and the commands built on it are given."""

from dataclasses import dataclass
from functools import cached_property

from domain.events import AnyEvent
from domain.posts import Post
from letopis import pipeline, wording
from letopis.messages import Catalogue
from letopis.pipeline import Reading
from letopis.report import Report
from projections.results import Replay


@dataclass(frozen=True)
class Audit:
    report: Report
    reading: Reading
    replay: Replay
    title: str
    all_events: list[AnyEvent]  # with the hidden rolls that a shared `reading` lacks: to fold, never to show

    @cached_property
    def posts(self) -> dict[str, Post]:
        return {post.id: post for post in self.reading.thread.posts}


def audited(reading: Reading, say: Catalogue, at: str | None = None, *, strict: bool = True) -> Audit:
    """Unless `strict` is off, a log that seems to hold actions of which none could be read is refused."""
    with pipeline.collector_paused():
        replay = pipeline.judge(reading, at) if strict else pipeline.replayed(reading, at)
        return Audit(wording.report(replay, reading, at, say), reading, replay, reading.stored.title, reading.events)
